//! The standard streams and output files.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use crate::render::text::{ERROR, printable};

pub fn choose_colour(choice: clap::ColorChoice) {
    ColorChoice::write_global(match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    });
}

/// Writes to standard output as it is.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write_to(io::stdout().lock(), write)
}

/// Writes to standard output, with its colours only where they are wanted.
pub fn print_styled(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write_to(AutoStream::auto(io::stdout().lock()), write)
}

/// The same for standard error.
pub fn eprint_styled(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write_to(AutoStream::auto(io::stderr().lock()), write)
}

/// A line for the user that is no part of the result.
pub fn note(message: &str) {
    // The result does not depend on its being read.
    let _ = eprint_styled(|out| writeln!(out, "{}", printable(message)));
}

pub fn report_failure(message: &str) {
    let lines: Vec<_> = message.lines().map(printable).collect();
    // If standard error is gone too, only the exit status is left.
    let _ = eprint_styled(|out| writeln!(out, "{ERROR}error{ERROR:#}: {}", lines.join("\n")));
}

pub fn report_note(message: &str) {
    let _ = eprint_styled(|out| writeln!(out, "note: {}", printable(message)));
}

fn write_to(
    stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(stream);
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Replaces a file in one step, so that a failure leaves the old one as it was.
pub fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, and has no old content to keep.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, content);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temporary = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let replace = || {
        fs::File::create_new(&temporary)?.write_all(content)?;
        if let Some(old) = old {
            fs::set_permissions(&temporary, old.permissions())?;
        }
        fs::rename(&temporary, &path)
    };
    replace().inspect_err(|_| drop(fs::remove_file(&temporary)))
}
