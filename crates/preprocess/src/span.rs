//! Places in source files.

/// A file of one [`Sources`](crate::Sources), or a built-in header.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct FileId(pub u32);

impl FileId {
    const BUILTIN_BIT: u32 = 1 << 31;

    /// The file of text that stands nowhere. It counts as built in.
    pub const NONE: FileId = FileId(u32::MAX);

    pub const fn builtin(header: HeaderId) -> FileId {
        FileId(Self::BUILTIN_BIT | header.0 as u32)
    }

    pub const fn is_builtin(self) -> bool {
        self.0 & Self::BUILTIN_BIT != 0
    }

    /// The built-in header that this file is.
    pub fn header(self) -> Option<HeaderId> {
        (self.is_builtin() && self != Self::NONE).then_some(HeaderId(self.0 as u16))
    }
}

/// A built-in header.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct HeaderId(pub u16);

/// A range of bytes in a file's decoded text. The end is exclusive.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of something that the user did not write.
    pub const NONE: Span = Span {
        file: FileId::NONE,
        start: 0,
        end: 0,
    };

    /// The smallest span that covers both, or `self` if they lie in different files.
    #[inline]
    pub fn to(self, other: Span) -> Span {
        if self.file != other.file {
            return self;
        }
        Span {
            file: self.file,
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    pub const fn is_builtin(self) -> bool {
        self.file.is_builtin()
    }

    pub const fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Default for Span {
    fn default() -> Span {
        Span::NONE
    }
}
