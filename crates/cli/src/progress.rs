//! A line on the terminal that counts units during a long run.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const QUIET_AT_FIRST: Duration = Duration::from_millis(500);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);
const WIDTH: usize = 40;

/// Nothing unless standard error is a terminal. The line is erased when the last unit is done.
pub fn on_terminal() -> Option<Box<dyn Fn(usize, usize) + Send + Sync>> {
    if !io::stderr().is_terminal() {
        return None;
    }
    let start = Instant::now();
    let last_shown = Mutex::new(None::<Instant>);
    Some(Box::new(move |done, total| {
        let Ok(mut last_shown) = last_shown.lock() else {
            return;
        };
        let line = match *last_shown {
            Some(_) if done == total => String::new(),
            Some(at) if at.elapsed() < BETWEEN_UPDATES => return,
            None if done == total || start.elapsed() < QUIET_AT_FIRST => return,
            _ => format!("checked {done} of {total} units"),
        };
        *last_shown = Some(Instant::now());
        // Progress is a courtesy: a terminal that has gone away must not end the check.
        let _ = write!(io::stderr(), "{line:WIDTH$}\r");
    }))
}
