//! The analyser's tables, and the context that says where analysis currently stands.
//!
//! Declaring something only files its syntax under its name. Its type, value or body is worked out
//! when first asked for, in the [`Env`] of its declaration, and remembered as a [`Lazy`].

use std::collections::VecDeque;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use warplens_headers::Visible;
use warplens_preprocess::{Language, Preprocessed, Token};
use warplens_target::TargetSet;

use crate::class::Class;
use crate::declare::{Alias, Enumeration, OutOfLine, Variable};
use crate::eval::{Constant, Machine};
use crate::function::{Declared, FunctionState, OverloadSet};
use crate::instantiations::Instantiation;
use crate::launches::Launchers;
use crate::limits;
use crate::names::{Bindings, LocalVariable, NamespaceState, Postponed, Scope};
use crate::overload::Winners;
use crate::prelude::*;
use crate::roots::{Root, Task};
use crate::suspicion::Suspicion;
use crate::template::{PackCursor, TemplateState};
use crate::variants::{BodyKey, Parsed, Variants};
use crate::{Options, failure};

pub(crate) struct Sema<'a> {
    pub arena: &'a Bump,
    pub unit: &'a Preprocessed,
    pub options: Options<'a>,
    pub library: Visible,
    pub program: Program<'a>,
    pub cx: Context,
    pub frame: Frame<'a>,

    pub scopes: Vec<Scope<'a>>,
    pub bindings: Bindings<'a>,
    /// The namespaces whose names show in a scope, each from the given declaration on.
    pub directives: FxHashMap<ScopeId, Vec<(ScopeId, u32)>>,
    pub postponed: FxHashMap<(ScopeId, Symbol), SmallVec<[Postponed<'a>; 1]>>,
    /// `extern template` declarations that are not resolved yet, by the name that they declare.
    pub extern_instances: FxHashMap<Symbol, Vec<Instantiation<'a>>>,
    pub aliases: Vec<Alias<'a>>,
    pub locals: Vec<LocalVariable<'a>>,
    pub sets: Vec<OverloadSet>,
    pub declared: Vec<Declared<'a>>,
    /// Definitions with a qualified name, by the last part of that name.
    pub out_of_line: FxHashMap<Symbol, Vec<OutOfLine<'a>>>,

    // Each of these runs parallel to a table of `program`.
    pub namespaces: Vec<NamespaceState<'a>>,
    pub classes: Vec<Class<'a>>,
    pub enums: Vec<Enumeration<'a>>,
    pub templates: Vec<TemplateState<'a>>,
    pub functions: Vec<FunctionState<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub failures: Vec<failure::Pending>,

    /// The element type of each name's first `extern __shared__` array.
    pub dynamic_shared: FxHashMap<(NamespaceId, Symbol), Type>,
    /// Classes and enumerations, by their syntax and the scope that it was declared in.
    pub tag_definitions: FxHashMap<(*const (), ScopeId), Type>,
    pub parsed_members: FxHashMap<BodyKey, Parsed<'a, 'a>>,
    pub parsed_bodies: FxHashMap<*const Token, ast::FunctionBody<'a>>,
    /// Library declarations and discarded statements that were already dealt with.
    pub visited_tokens: FxHashSet<*const Token>,
    pub roots: VecDeque<Root<'a>>,
    pub tasks: VecDeque<Task>,
    pub launchers: Launchers<'a>,
    pub suspicion: Suspicion<'a>,
    pub machine: Machine<'a>,
    pub variants: Variants<'a>,
    pub winners: Winners<'a>,
    /// The targets that meet each requirement.
    pub meeting: FxHashMap<&'a str, TargetSet>,

    /// Count the user's namespace-scope declarations, and all names bound, to tell which came first.
    pub items: u32,
    pub order: u32,
    /// Counts lookups that found something depending on a template parameter.
    pub dependent_hits: u32,
    /// Counts decisions that depend on the targets.
    pub requirements_tested: u32,
    pub frames_made: u32,
    depth: u32,
    stack_start: usize,
    /// How much of the arena other analyses had taken.
    pub arena_start: usize,
    /// The user's namespace-scope declarations have all been filed.
    pub is_all_declared: bool,
    /// The limit that was passed. From then on all work fails at once.
    pub exhausted: Option<Failure>,
    /// A declaration could not be read, so a name that seems undeclared may not be.
    pub has_unread_declarations: bool,
    /// Targets of the class that must be analysed apart from the others.
    pub split: Option<TargetSet>,
}

/// Where a declaration stands: its scope, and the last namespace-scope declaration that it sees.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Env {
    pub scope: ScopeId,
    pub horizon: u32,
}

impl Env {
    pub fn within(self, scope: ScopeId) -> Env {
        Env { scope, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Context {
    pub env: Env,
    /// Inside `sizeof` or `decltype`: nothing named here is used.
    pub unevaluated: bool,
    /// Substituting template arguments: ill-formed code only rules a candidate out.
    pub probing: bool,
    /// In the dropped branch of a template's `if constexpr`, where only what depends on no template
    /// parameter means anything.
    pub discarded: bool,
    pub pack: Option<PackCursor>,
}

impl Context {
    fn at(env: Env) -> Context {
        Context {
            env,
            unevaluated: false,
            probing: false,
            discarded: false,
            pack: None,
        }
    }
}

/// The function body or initialiser under analysis.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    pub id: u32,
    pub function: Option<FunctionId>,
    /// Read only for the kernels that it names.
    pub is_host: bool,
    /// The class that local 0 points to, with its qualifiers.
    pub this: Option<Type>,
    pub locals: Vec<Local>,
    pub constants: FxHashMap<LocalId, &'a Constant<'a>>,
    /// Each label, and where it was first named if it is not placed yet.
    pub labels: FxHashMap<Symbol, (LabelId, Option<Span>)>,
    pub switch_type: Option<Type>,
    /// The first value of each `case` so far in the innermost `switch`.
    pub cases: FxHashSet<i128>,
    pub loop_depth: u32,
    /// For each `return` so far, the local that it names.
    pub returned: Vec<Option<LocalId>>,
    /// What `this` means in a default member initialiser of an aggregate that is being built.
    pub aggregate: Option<ExprRef<'a>>,
    /// Inside the branch that an `if constexpr` drops.
    pub in_dropped_branch: bool,
    /// A statement could not be read, so a name that seems undeclared may not be.
    pub has_unread_statement: bool,
    /// Host code: only the initialisers of constants are read.
    pub skips_initializers: bool,
    pub lambda_count: u32,
    /// Local names through which host code may reach a kernel template.
    pub launcher_names: Vec<Symbol>,
    /// How many mentions of such names led to the function that they mean.
    pub resolved_launchers: usize,
    pub effects: Effects,
}

/// What a body or initialiser needs. It counts only once device code turns out to need that body.
#[derive(Debug, Default)]
pub(crate) struct Effects {
    pub failures: Vec<Failure>,
    pub functions: Vec<(FunctionId, Span)>,
    pub globals: Vec<(GlobalId, Span)>,
    pub records: Vec<RecordId>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum Lazy<T> {
    #[default]
    Pending,
    Running,
    Done(Res<T>),
}

impl<'a> Sema<'a> {
    pub fn new(
        arena: &'a Bump,
        unit: &'a Preprocessed,
        options: Options<'a>,
        targets: TargetSet,
    ) -> Self {
        let mut sema = Sema {
            arena,
            unit,
            options,
            library: Visible::new(&unit.headers),
            program: Program {
                targets,
                ..Program::default()
            },
            cx: Context::at(Env {
                scope: ScopeId::GLOBAL,
                horizon: u32::MAX,
            }),
            frame: Frame::default(),
            scopes: Vec::new(),
            bindings: Bindings::default(),
            directives: FxHashMap::default(),
            postponed: FxHashMap::default(),
            extern_instances: FxHashMap::default(),
            aliases: Vec::new(),
            locals: Vec::new(),
            sets: Vec::new(),
            declared: Vec::new(),
            out_of_line: FxHashMap::default(),
            namespaces: Vec::new(),
            classes: Vec::new(),
            enums: Vec::new(),
            templates: Vec::new(),
            functions: Vec::new(),
            variables: Vec::new(),
            failures: Vec::new(),
            dynamic_shared: FxHashMap::default(),
            tag_definitions: FxHashMap::default(),
            parsed_members: FxHashMap::default(),
            parsed_bodies: FxHashMap::default(),
            visited_tokens: FxHashSet::default(),
            roots: VecDeque::new(),
            tasks: VecDeque::new(),
            launchers: Launchers::default(),
            suspicion: Suspicion::default(),
            machine: Machine::default(),
            variants: Variants::default(),
            winners: Winners::default(),
            meeting: FxHashMap::default(),
            items: 1,
            order: 0,
            dependent_hits: 0,
            requirements_tested: 0,
            frames_made: 0,
            depth: 0,
            stack_start: stack_position(),
            arena_start: crate::size::used_bytes(arena),
            is_all_declared: false,
            exhausted: None,
            has_unread_declarations: false,
            split: None,
        };
        sema.variants.is_ruled_out = options.selection.targets() == targets;
        sema.reserve_signals();
        sema.new_namespace(None, None, Some(""));
        sema
    }

    pub fn is_c(&self) -> bool {
        self.language() == Language::C
    }

    pub fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn slice<T: Copy>(&self, items: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(items)
    }

    /// The environment of something declared here and now.
    pub fn here(&self) -> Env {
        Env {
            horizon: self.cx.env.horizon.min(self.items),
            ..self.cx.env
        }
    }

    /// Does work that belongs to another declaration, with a context and frame of its own.
    pub fn enter<T>(
        &mut self,
        env: Env,
        span: Span,
        work: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        self.nested(span, |s| {
            s.frames_made += 1;
            let cx = std::mem::replace(&mut s.cx, Context::at(env));
            let frame = std::mem::replace(
                &mut s.frame,
                Frame {
                    id: s.frames_made,
                    ..Frame::default()
                },
            );
            let hits = s.dependent_hits;
            let result = work(s);
            (s.cx, s.frame, s.dependent_hits) = (cx, frame, hits);
            result
        })
    }

    /// Does work that may lead back to itself, within the limit on depth.
    pub fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        if let Some(failure) = self.exhausted {
            return Err(failure);
        }
        if self.depth >= limits::NESTING {
            return Err(self.past_limit(
                span,
                "statements, declarations and templates nest",
                limits::NESTING,
                "deep",
            ));
        }
        if self.stack_start.abs_diff(stack_position()) > limits::STACK_IN_USE {
            return Err(self.past_limit(
                span,
                "the nesting here takes",
                limits::STACK_IN_USE >> 20,
                "MiB of stack",
            ));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Like [`Self::enter`], to substitute template arguments.
    pub fn probe<T>(
        &mut self,
        env: Env,
        span: Span,
        work: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        self.enter(env, span, |s| {
            s.cx.probing = true;
            work(s)
        })
    }

    /// Stays in the frame, but looks names up elsewhere.
    pub fn in_env<T>(&mut self, env: Env, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.cx.env, env);
        let result = work(self);
        self.cx.env = outer;
        result
    }

    pub fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.cx.unevaluated, true);
        let result = work(self);
        self.cx.unevaluated = outer;
        result
    }

    /// The work's result, and whether it met anything that depends on a template parameter.
    pub fn watch_dependence<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.dependent_hits;
        let result = work(self);
        (result, self.dependent_hits != before)
    }

    /// The value in `slot`, computed in `env` on first use.
    pub fn force<T: Copy>(
        &mut self,
        slot: impl Fn(&mut Self) -> &mut Lazy<T>,
        env: Env,
        span: Span,
        compute: impl FnOnce(&mut Self) -> Res<T>,
    ) -> Res<T> {
        match *slot(self) {
            Lazy::Done(result) => result,
            Lazy::Running => Err(self.invalid(span, "this declaration depends on itself")),
            Lazy::Pending => {
                *slot(self) = Lazy::Running;
                let result = self.enter(env, span, compute);
                *slot(self) = Lazy::Done(result);
                result
            }
        }
    }

    pub fn new_local(&mut self, name: Option<Symbol>, ty: Type, span: Span) -> LocalId {
        self.frame.locals.push(Local {
            name,
            ty,
            min_align: 1,
            span,
        });
        LocalId(self.frame.locals.len() as u32 - 1)
    }
}

macro_rules! tables {
    ($($id:ident => $table:ident: $entry:ty,)*) => {$(
        impl<'a> std::ops::Index<$id> for Sema<'a> {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.$table[id.0 as usize]
            }
        }

        impl<'a> std::ops::IndexMut<$id> for Sema<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self.$table[id.0 as usize]
            }
        }
    )*};
}

macro_rules! private_ids {
    ($($id:ident),*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) struct $id(pub u32);
    )*};
}

private_ids!(ScopeId, AliasId, VariableId, SetId, DeclId);

impl ScopeId {
    pub const GLOBAL: ScopeId = ScopeId(0);
}

tables! {
    ScopeId => scopes: Scope<'a>,
    AliasId => aliases: Alias<'a>,
    VariableId => locals: LocalVariable<'a>,
    SetId => sets: OverloadSet,
    DeclId => declared: Declared<'a>,
    NamespaceId => namespaces: NamespaceState<'a>,
    RecordId => classes: Class<'a>,
    EnumId => enums: Enumeration<'a>,
    TemplateId => templates: TemplateState<'a>,
    FunctionId => functions: FunctionState<'a>,
    GlobalId => variables: Variable<'a>,
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

/// Appends to a table, and returns the new entry's number.
pub(crate) fn push<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
