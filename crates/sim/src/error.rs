//! Why a kernel did not run to its end.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The PTX or the launch line is malformed.
    Invalid,
    /// The simulator lacks something, so there is no verdict on the program.
    Unsupported,
    /// An access outside every live variable and buffer.
    OutOfBounds,
    Misaligned,
    /// An address of one state space used in another, or a write to read-only memory.
    WrongSpace,
    /// Every thread waits for another.
    Deadlock,
    /// The lanes of a warp disagree about a barrier, or one is missing from its own mask.
    Divergence,
    /// Too many instructions, or calls nested too deeply.
    Limit,
    /// `trap`, or a failed `assert`.
    Trap,
    /// A launch or call that does not fit its target.
    BadCall,
    /// The results depend on the order in which threads run, or on unwritten storage.
    Unstable,
    /// The results differ from the recorded ones.
    WrongResult,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: Kind,
    pub message: String,
}

impl Kind {
    pub(crate) fn error(self, message: impl fmt::Display) -> Error {
        Error {
            kind: self,
            message: message.to_string(),
        }
    }
}

impl Error {
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        self.kind.error(format!("{}, {place}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error of the given kind, with a formatted message.
macro_rules! fail {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::Kind::$kind.error(format!($($message)*)))
    };
}
pub(crate) use fail;
