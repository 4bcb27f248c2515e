//! The names that nearly every module of the analyser uses.

pub(crate) use smallvec::SmallVec;
pub(crate) use thin_vec::ThinVec;
pub(crate) use warplens_preprocess::{Span, Symbol, sym};
pub(crate) use warplens_syntax::ast;

pub(crate) use crate::failure::{Failure, Res, worded};
pub(crate) use crate::hir::*;
pub(crate) use crate::names::{Entity, ScopeKind};
pub(crate) use crate::preamble::Gap;
pub(crate) use crate::state::{
    Address, AliasId, DeclId, Env, Lazy, ScopeId, Sema, SetId, VariableId, push,
};
pub(crate) use crate::variants::{Dependent, Read};

pub(crate) type ExprRef<'a> = &'a Expr<'a>;
pub(crate) type Args<'a> = &'a [TemplateArg<'a>];
pub(crate) type Params<'a> = &'a [ast::TemplateParam<'a>];
/// Template arguments are large, and this many are still moved without a call of `memcpy`.
pub(crate) type ArgList<Arg> = SmallVec<[Arg; 3]>;
pub(crate) type Small<T> = SmallVec<[T; 8]>;
