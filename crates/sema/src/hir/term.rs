//! Expressions that depend on template parameters, as they stand in signatures and constraints.
//!
//! Two terms are equal exactly if the expressions are equivalent ([temp.over.link]), whatever their
//! parameters are called. That tells redeclarations apart, and is what a mangled name encodes.

use warplens_preprocess::Symbol;
use warplens_syntax::ast;

use super::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Term<'a> {
    /// A type, a constant or a template parameter.
    Argument(TemplateArg<'a>),
    /// The function's parameter with this index.
    Parameter(u32),
    /// A name that is looked up for each instance.
    Name {
        qualifier: Qualifier,
        name: Symbol,
        args: Option<&'a [TemplateArg<'a>]>,
    },
    /// An instance of a variable template.
    Variable(TemplateId, &'a [TemplateArg<'a>]),
    Operation(Operator, &'a [Term<'a>]),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Qualifier {
    None,
    Namespace(NamespaceId),
    Type(Type),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Unary(ast::UnaryOp),
    Binary(ast::BinaryOp),
    Assign(Option<ast::BinaryOp>),
    Conditional,
    /// The callee, then the arguments.
    Call,
    Index,
    Dot,
    Arrow,
    /// These three have the type first.
    Cast(ast::CastKind),
    Construct,
    ConstructBraced,
    Braces,
    SizeOf,
    AlignOf,
    SizeOfPack,
    Expansion,
    /// The operands that are written, and whether the dots come first.
    Fold(ast::FoldOp, bool),
    Noexcept,
    /// The operand is a name or a member, without brackets, if `true`.
    Decltype(bool),
    /// A trait, a requires-expression or another construct that the ABI has no code for.
    Other(Symbol),
}
