//! Fixes as a unified diff, which `patch -p0` applies.

use std::io::{self, Write};
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};
use warplens_driver::{FixedFile, decode};

use super::text::{printable, repository_path};

const CONTEXT_LINES: usize = 3;

pub fn write(out: &mut dyn Write, file: &FixedFile) -> io::Result<()> {
    let (before, after) = (readable(&file.before)?, readable(&file.after)?);
    let [old, new] =
        [&before, &after].map(|it| Vec::from_iter(it.split_inclusive(|&it| it == b'\n')));
    let path = printable(&repository_path(&file.path)).into_owned();
    // A tab ends a name that has blanks.
    let end = if path.contains(' ') { "\t" } else { "" };
    writeln!(out, "--- {path}{end}\n+++ {path}{end}")?;
    let changes = capture_diff_slices(Algorithm::Patience, &old, &new);
    for hunk in group_diff_ops(changes, CONTEXT_LINES) {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let from = extent(first.old_range().start..last.old_range().end);
        let to = extent(first.new_range().start..last.new_range().end);
        writeln!(out, "@@ -{from} +{to} @@")?;
        for change in hunk {
            if change.tag() == DiffTag::Equal {
                lines(out, ' ', &old[change.old_range()])?;
            } else {
                lines(out, '-', &old[change.old_range()])?;
                lines(out, '+', &new[change.new_range()])?;
            }
        }
    }
    Ok(())
}

/// The bytes themselves, unless they are UTF-16.
fn readable(bytes: &[u8]) -> io::Result<Vec<u8>> {
    match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Ok(decode(bytes)?.into_bytes()),
        _ => Ok(bytes.to_vec()),
    }
}

fn extent(lines: Range<usize>) -> String {
    format!("{},{}", lines.start + 1, lines.len())
}

fn lines(out: &mut dyn Write, sign: char, lines: &[&[u8]]) -> io::Result<()> {
    for line in lines {
        write!(out, "{sign}")?;
        out.write_all(line)?;
        if !line.ends_with(b"\n") {
            writeln!(out, "\n\\ No newline at end of file")?;
        }
    }
    Ok(())
}
