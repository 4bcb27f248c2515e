//! The one question that the parser asks of sema.

use warplens_preprocess::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Type,
    /// A class or alias template; inside a class template, also its own name.
    TypeTemplate,
    /// A variable template, or an overload set with a function template in it.
    ValueTemplate,
    Value,
    Namespace,
    /// Not declared, or not known without instantiating something. The parser goes by the shape of
    /// the tokens.
    Unknown,
}

/// What names mean where the parsed text stands. The parser itself keeps track of the names that the
/// text declares: template parameters, function parameters and the locals of a body.
pub trait Names {
    /// The kind of `path`'s last name. The names before it qualify it and have no template
    /// arguments.
    fn kind(&mut self, global: bool, path: &[Symbol]) -> NameKind;
}

/// Knows no name, which leaves the parser with the shape of the tokens alone.
pub struct NoNames;

impl Names for NoNames {
    fn kind(&mut self, _: bool, _: &[Symbol]) -> NameKind {
        NameKind::Unknown
    }
}
