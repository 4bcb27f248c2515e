//! Functions, variables with static storage, classes and the scopes that own them.

use warplens_preprocess::{Span, Symbol};

use super::*;

/// Where an entity is declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Namespace(NamespaceId),
    Record(RecordId),
    Function(FunctionId),
}

#[derive(Debug, Clone)]
pub struct Namespace {
    /// `None` for the global namespace and for unnamed ones.
    pub name: Option<Symbol>,
    /// `None` for the global namespace.
    pub parent: Option<NamespaceId>,
}

#[derive(Debug, Clone)]
pub struct Template {
    pub name: Symbol,
    pub owner: Owner,
}

#[derive(Debug, Clone)]
pub struct Enum {
    pub name: Option<Symbol>,
    pub owner: Owner,
    pub underlying: Type,
    pub scoped: bool,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Record<'a> {
    /// An unnamed class has the name of the first typedef for it, if there is one.
    pub name: Option<Symbol>,
    pub owner: Owner,
    pub instance_of: Option<(TemplateId, &'a [TemplateArg<'a>])>,
    /// For a closure type, its parameters and its place among its owner's lambdas that have them.
    pub lambda: Option<(&'a [Type], u32)>,
    pub is_union: bool,
    /// `None` while incomplete, or if a part has an unknown type.
    pub layout: Option<Layout>,
    /// Without its virtual bases, and without the tail padding that a derived class may use.
    pub layout_as_base: Layout,
    /// The direct ones, then the other virtual ones.
    pub bases: &'a [Base],
    pub fields: &'a [Field],
    /// Copying it is copying its bytes and it has no destructor, so it may be passed in registers.
    /// Other classes are passed and returned by address.
    pub is_trivial_for_calls: bool,
    /// Set if destroying one does something, once any analysed code holds an object of the class.
    pub destructor: Option<FunctionId>,
    /// Set once any analysed code constructs the class.
    pub vtables: &'a [Vtable<'a>],
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Base {
    pub record: RecordId,
    /// That of a virtual base holds only in a complete object.
    pub offset: u64,
    /// For a virtual base, its index in [`Vtable::base_offsets`].
    pub table_entry: Option<u32>,
}

impl Base {
    pub fn is_virtual(&self) -> bool {
        self.table_entry.is_some()
    }
}

impl Record<'_> {
    pub fn has_virtual_base(&self) -> bool {
        self.bases.iter().any(Base::is_virtual)
    }
}

/// An object of a class within a complete object, which may be itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subobject {
    pub complete: RecordId,
    pub record: RecordId,
    pub offset: u64,
}

impl Subobject {
    pub fn whole(record: RecordId) -> Self {
        Self {
            complete: record,
            record,
            offset: 0,
        }
    }

    pub fn is_whole(self) -> bool {
        self.record == self.complete
    }

    /// Its virtual base of this class.
    pub fn virtual_base(self, program: &Program, record: RecordId) -> Self {
        let mut bases = program[self.complete].bases.iter();
        let base = bases.find(|base| base.is_virtual() && base.record == record);
        Self {
            record,
            offset: base.map_or(0, |base| base.offset),
            ..self
        }
    }

    /// One of its [`Record::bases`].
    pub fn base(self, program: &Program, base: &Base) -> Self {
        match base.is_virtual() {
            true => self.virtual_base(program, base.record),
            false => Self {
                record: base.record,
                offset: self.offset + base.offset,
                ..self
            },
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Field {
    pub name: Option<Symbol>,
    pub ty: Type,
    /// In bytes. For a bit-field, the byte that holds its lowest bit.
    pub offset: u64,
    pub bits: Option<BitField>,
}

#[derive(Debug, Clone, Copy)]
pub struct BitField {
    /// The lowest bit's place in its byte: 0 to 7.
    pub shift: u8,
    pub width: u8,
}

/// An array of function pointers, whose address a complete object holds at `offset`.
#[derive(Debug, Clone, Copy)]
pub struct Vtable<'a> {
    pub offset: u64,
    /// Whose constructor and destructor store it. A base that has virtual bases has tables of its own
    /// in each complete class, since their places differ.
    pub set_by: Subobject,
    /// From `offset` to each virtual base. They lie before the slots, the first nearest.
    pub base_offsets: &'a [i64],
    /// `None` for a pure or host-only function. Each function takes as `this` the address where the
    /// table's pointer is stored; sema writes thunks where that needs adjusting.
    pub slots: &'a [Option<FunctionId>],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExecutionSpace {
    Host,
    Device,
    HostDevice,
    Kernel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    /// `static`, or in an unnamed namespace or a function.
    Internal,
    /// Inline, or an implicit instantiation: emitted only where it is used.
    Inline,
    External,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FunctionKind {
    /// Also a static member.
    Free,
    Method,
    Constructor,
    Destructor,
    Conversion,
    /// Adjusts `this` and calls an override. It needs only a unique name.
    Thunk,
}

#[derive(Debug, Clone)]
pub struct Function<'a> {
    /// Operators are spelled without spaces: `operator+=`.
    pub name: Symbol,
    pub owner: Owner,
    /// All but `Free` take `this` before the parameters of `ty`.
    pub kind: FunctionKind,
    pub ty: FunctionType<'a>,
    pub this_qualifiers: Qualifiers,
    pub ref_qualifier: RefQualifier,
    /// Set for a specialisation of a function template.
    pub instance: Option<Instance<'a>>,
    pub space: ExecutionSpace,
    pub linkage: Linkage,
    /// Its symbol is its plain name.
    pub is_extern_c: bool,
    /// Its symbol, from `__asm("...")`. Calls of `llvm.*` labels are [`ExprKind::Builtin`].
    pub asm_label: Option<&'a str>,
    pub attributes: &'a FunctionAttributes<'a>,
    /// From `__wl_declared`.
    pub declared: Option<RequirementId>,
    /// From `__wl_needs`.
    pub needs: Option<RequirementId>,
    /// `None` if it is not defined, is host code or was not needed. When checking, the non-template
    /// functions of built-in headers are not needed.
    pub body: Option<&'a Body<'a>>,
    /// A built-in header, a system header or a real library declares it.
    pub is_of_library: bool,
    /// Only another class of targets has or needs it: see [`crate::Analysis::carry_over`].
    pub is_absent: bool,
    /// The place that first named it, and the function (perhaps a host one) that this lies in.
    pub first_use: Option<(Span, Option<FunctionId>)>,
    /// The declared name, in the definition if there is one.
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Instance<'a> {
    pub template: TemplateId,
    /// One for each template parameter; a pack is one `Pack`.
    pub args: &'a [TemplateArg<'a>],
    /// The signature as the template spells it, which the mangled name encodes.
    pub pattern: &'a FunctionType<'a>,
}

#[derive(Debug, Clone, Copy)]
pub struct FunctionAttributes<'a> {
    pub always_inline: bool,
    pub no_inline: bool,
    pub no_return: bool,
    /// It is emitted even if nothing calls it.
    pub used: bool,
    /// Threads per block, then blocks per multiprocessor and per cluster where given.
    pub launch_bounds: Option<&'a Annotation<'a>>,
    pub cluster_dims: Option<&'a Annotation<'a>>,
    /// The three sizes of a block, and then those of a cluster where given.
    pub block_size: Option<&'a Annotation<'a>>,
    pub max_registers: Option<&'a Annotation<'a>>,
    /// The index of each `__grid_constant__` parameter, and where it is declared.
    pub grid_constants: &'a [(u32, Span)],
    /// An attribute whose arguments are not understood.
    pub unknown: Option<ProblemId>,
}

impl FunctionAttributes<'_> {
    pub const NONE: Self = Self {
        always_inline: false,
        no_inline: false,
        no_return: false,
        used: false,
        launch_bounds: None,
        cluster_dims: None,
        block_size: None,
        max_registers: None,
        grid_constants: &[],
        unknown: None,
    };
}

#[derive(Debug, Clone, Copy)]
pub struct Annotation<'a> {
    pub values: &'a [u32],
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MemorySpace {
    Global,
    Managed,
    Constant,
    Shared,
    /// A variable of the host. Device code may only use its value, if that is constant.
    Host,
}

/// A variable with static storage: at namespace scope, a static member, or a `static` or
/// `__shared__` local.
#[derive(Debug, Clone)]
pub struct Global<'a> {
    pub name: Symbol,
    pub owner: Owner,
    /// The arguments of a variable template.
    pub template_args: Option<&'a [TemplateArg<'a>]>,
    /// The value of a template parameter object, which is all that its name says.
    pub argument_value: Option<&'a Expr<'a>>,
    pub ty: Type,
    /// From `alignas` and its kin, or 1. The type's own alignment also holds.
    pub min_align: u64,
    pub space: MemorySpace,
    pub linkage: Linkage,
    pub is_extern_c: bool,
    pub data: GlobalData<'a>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub enum GlobalData<'a> {
    /// Declared `extern`; in shared memory, the dynamic array.
    Extern,
    /// Zeros, or nothing at all in shared memory.
    Zero,
    Bytes {
        bytes: &'a [u8],
        addresses: &'a [StoredAddress<'a>],
    },
    Unknown(ProblemId),
}

/// Eight bytes at `offset` hold a generic address.
#[derive(Debug, Clone, Copy)]
pub struct StoredAddress<'a> {
    pub offset: u64,
    pub of: Addressed<'a>,
    pub addend: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Addressed<'a> {
    Global(GlobalId),
    Function(FunctionId),
    /// With its final zero.
    String(&'a [u8]),
    /// The table with this index in [`Record::vtables`].
    Vtable(RecordId, u32),
}
