//! Compilers' options. One table reads them wherever they stand: in a compile database, on the
//! command line, in `warplens.toml`, or in a call of the NVRTC library.
//!
//! Every option is a row that says what it changes, or that it changes nothing. Reading never
//! fails: what is wrong becomes a [`Problem`] of the flags, and so costs only their units.

mod clang;
mod compiler;
pub(crate) mod flags;
mod host;
mod nvcc;
mod nvrtc;
mod problem;
mod reader;
mod shared;
mod table;
mod targets;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use std::path::Path;

pub use compiler::{
    Installations, compiler_named, is_launcher, nearest_toolkit, on_search_path, toolkit_in,
};
pub use problem::{Problem, ProblemKind};
pub(crate) use table::listed_macros;
pub use table::{Dialect, Row, Takes};
pub use targets::CommandTargets;
pub(crate) use targets::default_images;
use warplens_preprocess::Language;

use crate::options::flags::{is_cxx_source, language_by_extension};
use crate::{CompilerKind, Flags};
use reader::Reader;

/// What some words say.
pub struct Command {
    pub flags: Flags,
    /// `-x` names a language that has no device code.
    is_host_language: bool,
    has_gpu_triple: bool,
    /// The compiler takes C++ files for GPU source, as hipcc does.
    implies_language: bool,
}

impl Command {
    /// Reads a whole command, which starts with a compiler or with what launches one.
    pub fn read(words: &[String], directory: &Path, installations: &Installations) -> Self {
        let invocation = compiler::Invocation::of(words);
        let mut reader = Reader::new(invocation.kind, directory);
        reader.read(&invocation.options);
        let mut command = reader.finish();
        if invocation.kind.is_some() {
            let flags = &mut command.flags;
            let implied = invocation.language.filter(|_| flags.language.is_none());
            command.implies_language = implied.is_some();
            flags.language = flags.language.or(implied);
            installations.complete(flags, &invocation, directory);
        }
        command
    }

    /// Reads options that may or may not follow a compiler, as people write them.
    pub fn read_pasted(words: &[String], directory: &Path) -> Self {
        match words.first() {
            Some(first) if compiler_named(first).is_some() || is_launcher(first) => {
                Self::read(words, directory, &Installations::default())
            }
            _ => Self::read_options(None, words, directory),
        }
    }

    /// Reads the options of a compiler that is not named.
    pub fn read_options(kind: Option<CompilerKind>, words: &[String], directory: &Path) -> Self {
        let mut reader = Reader::new(kind, directory);
        reader.read(words);
        reader.finish()
    }

    /// Whether it makes device code of this file.
    pub fn builds_for_gpu(&self, file: &Path) -> bool {
        let is_gpu = |language: Option<Language>| language.is_some_and(|it| it != Language::C);
        let by_extension = language_by_extension(file);
        match self.implies_language {
            _ if self.is_host_language => false,
            _ if self.has_gpu_triple => true,
            true => is_cxx_source(file) || is_gpu(by_extension),
            false => is_gpu(self.flags.language.or(by_extension)),
        }
    }
}
