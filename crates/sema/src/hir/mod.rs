//! The typed tree: what sema makes of one unit for one class of targets.
//!
//! Everything implicit in C++ is explicit here. Overloads are resolved, templates instantiated,
//! conversions spelled out, and lambdas, range `for` and compiler-written members are ordinary
//! classes, loops and functions. The tables also hold entities that were only looked at, so readers
//! start from [`Program::roots`].

mod body;
mod describe;
mod entities;
mod term;
mod types;
mod visit;

pub use body::*;
pub use entities::*;
pub use term::*;
pub use types::*;
pub use visit::Node;
pub use warplens_syntax::ast::{CastKind, FloatKind, FoldOp, IntKind, RefQualifier};
pub use warplens_target::RequirementId;

use warplens_preprocess::{Span, Symbol};
use warplens_target::TargetSet;

macro_rules! ids {
    ($($id:ident indexes $table:ident of $entity:ty;)*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl<'a> std::ops::Index<$id> for Program<'a> {
            type Output = $entity;

            fn index(&self, id: $id) -> &$entity {
                &self.$table[id.index()]
            }
        }

        impl<'a> std::ops::IndexMut<$id> for Program<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $entity {
                &mut self.$table[id.index()]
            }
        }
    )*};
}

ids! {
    FunctionId indexes functions of Function<'a>;
    GlobalId indexes globals of Global<'a>;
    RecordId indexes records of Record<'a>;
    EnumId indexes enums of Enum;
    NamespaceId indexes namespaces of Namespace;
    TemplateId indexes templates of Template;
    ProblemId indexes problems of Problem;
}

#[derive(Debug, Default, Clone)]
pub struct Program<'a> {
    /// The targets that this tree is true for.
    pub targets: TargetSet,
    /// In source order: every kernel and instantiated kernel template with a body, and every
    /// non-template device function that the user defined, whatever its linkage.
    pub roots: Vec<FunctionId>,
    /// The user's `__device__`, `__constant__` and `__managed__` variables at namespace scope. In C,
    /// every file-scope variable.
    pub root_globals: Vec<GlobalId>,
    /// File-scope `asm`.
    pub module_asm: Vec<(&'a str, Span)>,
    /// Each launch outside host code, and the function that it stands in.
    pub device_launches: Vec<(Span, FunctionId)>,
    pub problems: Vec<Problem>,
    /// A limit ended the analysis, so a function may lack a body that the source has.
    pub is_cut_short: bool,
    /// The problems that may stand for a kernel or function that is missing from `roots`.
    pub missed_code: Vec<ProblemId>,
    pub restricted_uses: Vec<RestrictedUse>,
    pub functions: Vec<Function<'a>>,
    pub globals: Vec<Global<'a>>,
    pub records: Vec<Record<'a>>,
    pub enums: Vec<Enum>,
    pub namespaces: Vec<Namespace>,
    pub templates: Vec<Template>,
    pub types: Types<'a>,
}

/// Something wrong with the source, or beyond sema. Its kind says what it means for the verdict,
/// whether or not a kernel reaches it.
#[derive(Debug, Clone)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    /// The name at fault.
    pub name: Option<Symbol>,
    /// A declared name that is spelled nearly the same.
    pub suggestion: Option<Symbol>,
    pub help: Option<&'static str>,
    /// May lie in a built-in header; then [`Function::first_use`] leads back to the user's code.
    pub span: Span,
    /// Where the root of it lies, if that is elsewhere.
    pub cause: Option<Span>,
    pub within: Option<FunctionId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProblemKind {
    /// Proof that the unit does not build.
    Error(ErrorKind),
    /// Not understood, and it could hide a target-dependent use: the verdict is undetermined.
    Unresolved,
    /// Changes no verdict. `compile` refuses it if it meets an `Unknown` node that points here.
    Untranslatable,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    Undeclared,
    /// Spelled like one of Clang's GPU builtins, but there is none of that name.
    UnknownBuiltin,
    ArgumentCount,
    ArgumentType,
    StaticAssert,
    /// Any other ill-formed code.
    Invalid,
    /// One of warplens's own limits was passed.
    Limit,
}

/// A mention, in the user's analysed code, of something that the toolkit declares only for some
/// targets. It counts whether or not a kernel reaches it. Mentions inside built-in headers are not
/// listed; there [`Function::declared`] counts where it is reached.
#[derive(Debug, Clone)]
pub struct RestrictedUse {
    pub kind: UseKind,
    /// From `__wl_declared`.
    pub requirement: RequirementId,
    /// `atomicAdd`
    pub name: Symbol,
    /// `atomicAdd(__half*, __half)`
    pub description: String,
    pub span: Span,
    pub within: Option<FunctionId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UseKind {
    /// Fails where the requirement does not hold.
    Mention,
    /// The user defines a function with the toolkit's signature: fails where the requirement holds.
    Redefinition,
}
