//! What the preprocessor needs to know of the built-in headers.

use crate::{HeaderId, Language};

/// Headers that are found without a path.
pub trait BuiltinHeaders: Sync {
    /// The header that `#include <name>` means.
    fn find(&self, name: &str) -> Option<HeaderId>;

    fn header(&self, id: HeaderId) -> BuiltinHeader<'_>;

    /// What spans in a header refer to. Most units never need it, so its pages stay on disk.
    fn text(&self, id: HeaderId) -> &str;

    /// The headers that every unit of a language starts with, after those in `predefined/`.
    fn implicit(&self, language: Language) -> &[HeaderId];

    /// Reports each indexed header that defines the macro `name`, with what follows `#define`
    /// and the macro's requirement, which is empty if every target has it.
    /// This is asked once for every distinct name in a unit, so a miss must be cheap.
    fn definitions(&self, name: &str, report: &mut dyn FnMut(HeaderId, &str, &str));
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltinHeader<'a> {
    pub name: &'a str,
    /// Preprocessed like a user's file. Including any other header only makes its macros and its
    /// `includes` visible.
    pub textual: bool,
    pub includes: &'a [HeaderId],
}

/// No built-in headers, and so no predefined macros but those of the targets.
pub struct NoBuiltins;

impl BuiltinHeaders for NoBuiltins {
    fn find(&self, _: &str) -> Option<HeaderId> {
        None
    }

    fn header(&self, _: HeaderId) -> BuiltinHeader<'_> {
        BuiltinHeader {
            name: "",
            textual: false,
            includes: &[],
        }
    }

    fn text(&self, _: HeaderId) -> &str {
        ""
    }

    fn implicit(&self, _: Language) -> &[HeaderId] {
        &[]
    }

    fn definitions(&self, _: &str, _: &mut dyn FnMut(HeaderId, &str, &str)) {}
}
