//! Tells that a file is unchanged without reading it, as git's index does.

use std::fs::Metadata;
#[cfg(unix)]
use std::time::{Duration, SystemTime};

/// A digest of a file's device, inode, size and times. Once the file is written to, it never has this
/// stamp again, since no program can set the time of its last change.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Stamp(pub u64);

impl Stamp {
    /// Nothing if the next write could leave the times as they are. `metadata` must be fresh.
    #[cfg(unix)]
    pub fn of(metadata: &Metadata) -> Option<Stamp> {
        use std::hash::{DefaultHasher, Hash, Hasher};
        use std::os::unix::fs::MetadataExt;
        let changed = Duration::new(
            metadata.ctime().try_into().ok()?,
            metadata.ctime_nsec().try_into().ok()?,
        );
        let since_epoch = |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).ok();
        let times = [since_epoch(metadata.modified().ok()?)?, changed];
        let now = since_epoch(SystemTime::now())?;
        times.iter().all(|&it| is_settled(it, now)).then(|| {
            let mut hasher = DefaultHasher::new();
            (metadata.dev(), metadata.ino(), metadata.len(), times).hash(&mut hasher);
            Stamp(hasher.finish())
        })
    }

    /// Here a program can set every time that the standard library shows.
    #[cfg(not(unix))]
    pub fn of(_: &Metadata) -> Option<Stamp> {
        None
    }
}

/// Whether the file system's clock has surely moved on. It ticks every two seconds at worst, and at
/// least a hundred times a second where it gives fractions.
#[cfg(unix)]
fn is_settled(time: Duration, now: Duration) -> bool {
    let tick = match time.subsec_nanos() {
        0 => Duration::from_secs(3),
        _ => Duration::from_millis(100),
    };
    now.checked_sub(time).is_some_and(|age| age > tick)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_coarse_clock_takes_longer_to_settle() {
        let settled =
            |time, now| is_settled(Duration::from_millis(time), Duration::from_millis(now));
        assert!(!settled(5001, 5020) && settled(5001, 5200));
        assert!(!settled(5000, 7000) && settled(5000, 9000));
        assert!(!settled(9001, 5000));
    }
}
