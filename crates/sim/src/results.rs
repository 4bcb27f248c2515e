//! What a launch left behind, and how two such results are compared.

use crate::float::{Format, Rounding};
use crate::memory;
use crate::types::Type;

#[derive(Clone, Debug)]
pub struct Buffer {
    pub ty: Type,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub relative: f64,
    pub floor: f64,
}

#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) buffers: Vec<Buffer>,
    pub printed: String,
    pub(crate) tolerance: Tolerance,
}

impl Buffer {
    /// The elements' bits, with every NaN made the same.
    fn elements(&self) -> impl Iterator<Item = u64> {
        let elements = self.bytes.chunks(self.ty.bytes()).map(memory::load);
        elements.map(|bits| match self.ty.format() {
            Some(format) if format.decode(bits).is_nan() => format.nan(),
            _ => bits,
        })
    }

    fn show(&self, bits: u64) -> String {
        match self.ty.format() {
            Some(Format::F64) => format!("{:?}", f64::from_bits(bits)),
            Some(format) => format!("{:?}", format.decode(bits) as f32),
            None => self.ty.integer(bits).to_string(),
        }
    }

    /// FNV-1a over the elements.
    fn digest(&self) -> String {
        let bytes = self.elements().flat_map(u64::to_le_bytes);
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        format!("hash {:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

impl Results {
    /// The final bytes of the launch's buffer with this index.
    pub fn buffer(&self, index: usize) -> &[u8] {
        &self.buffers[index].bytes
    }

    /// Where these results first differ from the expected ones of the same launch.
    pub fn difference(&self, expected: &Results) -> Option<String> {
        let mut pairs = expected.buffers.iter().enumerate();
        let in_buffers =
            pairs.find_map(|(index, buffer)| self.compare(index, buffer.elements().collect()));
        in_buffers.or_else(|| self.compare_printed(&expected.printed))
    }

    /// A compact text that stands for these results: a line for each buffer, then what was
    /// printed. A buffer is a hash, unless it is compared with a tolerance.
    pub fn record(&self) -> String {
        let line = |buffer: &Buffer| match self.inexact_format(buffer) {
            Some(_) => {
                let values: Vec<_> = buffer.elements().map(|bits| buffer.show(bits)).collect();
                values.join(" ") + "\n"
            }
            None => buffer.digest() + "\n",
        };
        self.buffers.iter().map(line).collect::<String>() + &self.printed
    }

    /// Where these results first differ from a [`record`](Self::record).
    pub fn difference_from_record(&self, record: &str) -> Option<String> {
        let record = record.replace("\r\n", "\n");
        let mut lines = record.splitn(self.buffers.len() + 1, '\n');
        let in_buffers = self.buffers.iter().enumerate().find_map(|(index, buffer)| {
            let line = lines.next().unwrap_or("");
            let Some(format) = self.inexact_format(buffer) else {
                return (line != buffer.digest()).then(|| format!("buffer {index} differs"));
            };
            let values = line.split(' ').filter_map(|word| word.parse().ok());
            self.compare(
                index,
                values
                    .map(|v| format.encode(v, Rounding::Nearest))
                    .collect(),
            )
        });
        in_buffers.or_else(|| self.compare_printed(lines.next().unwrap_or("")))
    }

    fn inexact_format(&self, buffer: &Buffer) -> Option<Format> {
        buffer.ty.format().filter(|_| self.tolerance.relative > 0.0)
    }

    fn compare(&self, index: usize, expected: Vec<u64>) -> Option<String> {
        let (buffer, Tolerance { relative, floor }) = (&self.buffers[index], self.tolerance);
        if buffer.elements().count() != expected.len() {
            return Some(format!(
                "buffer {index} should have {} elements",
                expected.len()
            ));
        }
        let is_close = |ours, theirs| {
            self.inexact_format(buffer).is_some_and(|format| {
                let (ours, theirs) = (format.decode(ours), format.decode(theirs));
                theirs.is_finite() && (ours - theirs).abs() <= relative * theirs.abs().max(floor)
            })
        };
        let pairs = buffer.elements().zip(expected).enumerate();
        let mut wrong =
            pairs.filter(|&(_, (ours, theirs))| ours != theirs && !is_close(ours, theirs));
        let (at, (ours, theirs)) = wrong.next()?;
        let (ours, theirs, others) = (buffer.show(ours), buffer.show(theirs), wrong.count());
        Some(format!(
            "buffer {index} [{at}] is {ours}, expected {theirs}; {others} more differ"
        ))
    }

    fn compare_printed(&self, expected: &str) -> Option<String> {
        let [ours, theirs] =
            [&self.printed, expected].map(|text| text.split_inclusive('\n').chain([""]));
        let (ours, theirs) = ours.zip(theirs).find(|(ours, theirs)| ours != theirs)?;
        Some(format!("printed {ours:?}, expected {theirs:?}"))
    }
}
