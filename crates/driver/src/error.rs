//! Reasons why warplens cannot run, as opposed to findings in the source.

use std::io;
use std::path::{Path, PathBuf};

/// A bad option, or a file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A source, settings or project file cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// As it was given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// `warplens.toml` or `compile_commands.json` has a mistake.
    #[error("{}: {problem}", path.display())]
    Invalid {
        /// The file with the mistake.
        path: PathBuf,
        /// What is wrong.
        problem: String,
    },
    /// The options name something unknown, or contradict each other.
    #[error("{0}")]
    Usage(String),
    /// The caller no longer wanted the result.
    #[error("the check was cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn read(path: &Path, cause: io::Error) -> Self {
        let path = path.to_owned();
        Self::Read { path, cause }
    }

    pub(crate) fn invalid(path: &Path, problem: impl ToString) -> Self {
        Self::Invalid {
            path: path.to_owned(),
            problem: problem.to_string().trim_end().to_owned(),
        }
    }

    pub(crate) fn usage(problem: impl ToString) -> Self {
        Self::Usage(problem.to_string())
    }
}
