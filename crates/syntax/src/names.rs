//! What the parser asks of sema.

use warplens_preprocess::Symbol;

use crate::ast::Segment;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Type,
    /// A class or alias template; inside a class template, also its own name.
    TypeTemplate,
    /// A variable template or a function, after which `<` opens arguments ([temp.names]).
    ValueTemplate,
    Concept,
    Value,
    Namespace,
    /// A member of a type that depends on a template parameter. It is a value unless `typename` or
    /// `template` says otherwise ([temp.res.general]).
    Dependent,
    /// Not declared. The parser goes by the shape of the tokens.
    Unknown,
}

/// What names mean where the parsed text stands. The parser itself keeps track of the names that the
/// text declares: template parameters, function parameters and the locals of a body.
pub trait Names<'a> {
    /// The kind of the last segment, without its template arguments.
    fn kind(&mut self, global: bool, segments: &[Segment<'a>]) -> NameKind;

    /// The kind of a member whose class is not known yet: `ValueTemplate` if the unit declares any
    /// template of this name, `Value` if it has the name otherwise, and else `Unknown`.
    fn member_kind(&mut self, name: Symbol) -> NameKind;
}

/// Knows no name, which leaves the parser with the shape of the tokens alone.
pub struct NoNames;

impl<'a> Names<'a> for NoNames {
    fn kind(&mut self, _: bool, _: &[Segment<'a>]) -> NameKind {
        NameKind::Unknown
    }

    fn member_kind(&mut self, _: Symbol) -> NameKind {
        NameKind::Unknown
    }
}
