//! The module as a whole: which functions and variables it holds, and under which names.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_ir::{
    Abi, FuncId, FunctionDecl, Global, GlobalId, Inlining, Kernel, Linkage, Loc, Module, Piece,
    Relocation, Signature, Space, Symbol, Type,
};
use warplens_preprocess::Span;
use warplens_sema::hir::{
    self, Addressed, ExecutionSpace, FunctionKind, GlobalData, Layout, MemorySpace, Program,
    Qualifiers,
};

use crate::abi::{self, Refusal};
use crate::sketch::Notes;
use crate::{Error, Options, body, mangle};

/// The functions that the driver provides to every module.
const SYSTEM_CALLS: [&str; 4] = ["vprintf", "malloc", "free", "__assertfail"];
/// How far the chain of first uses is followed out of the built-in headers.
const MAX_USE_CHAIN: usize = 256;

/// A module, and what ties it to its source.
pub struct Unit<'a> {
    pub(crate) program: &'a Program<'a>,
    pub(crate) options: Options,
    pub(crate) notes: Option<Notes<'a>>,
    pub module: Module,
    /// An `n` operand of inline assembly can become constant only through optimisation.
    pub needs_folding: bool,
    pub(crate) pieces: FxHashMap<hir::Type, Rc<[Piece]>>,
    symbols: FxHashMap<Entity<'a>, Symbol>,
    /// The entity behind each symbol.
    entities: FxHashMap<Symbol, Entity<'a>>,
    /// The symbols whose definitions are still to be made.
    pending: Vec<(Entity<'a>, Symbol)>,
    spans: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entity<'a> {
    /// A constructor or destructor also has a variant for each base that has virtual bases.
    Function(hir::FunctionId, Option<hir::Subobject>),
    /// A function that is defined elsewhere, by its symbol.
    Import(&'a str),
    Global(hir::GlobalId),
    String(&'a [u8]),
    Vtable(hir::RecordId, u32),
}

impl<'a> Unit<'a> {
    pub(crate) fn new(program: &'a Program<'a>, options: Options) -> Self {
        Self {
            program,
            options,
            notes: None,
            module: Module::default(),
            needs_folding: false,
            pieces: FxHashMap::default(),
            symbols: FxHashMap::default(),
            entities: FxHashMap::default(),
            pending: Vec::new(),
            spans: vec![Span::NONE],
        }
    }

    /// Translates a program that was analysed for code generation.
    pub fn lower(program: &'a Program<'a>, options: Options) -> Result<Self, Vec<Error>> {
        let mut unit = Self::new(program, options);
        unit.module.module_asm = program
            .module_asm
            .iter()
            .map(|(text, _)| text.to_string())
            .collect();
        let missed = program.missed_code.iter().map(|&id| &program[id]);
        let mut errors: Vec<_> = missed
            .map(|problem| Error {
                span: problem.span,
                message: problem.message.clone(),
            })
            .collect();
        for &id in &program.root_globals {
            let global = &program[id];
            let host_may_use = global.linkage == hir::Linkage::External
                || !abi::innermost(program, global.ty).0.is_const();
            if host_may_use
                && global.space != MemorySpace::Shared
                && !matches!(global.data, GlobalData::Extern)
            {
                errors.extend(unit.global(id).err().map(|message| Error {
                    span: global.span,
                    message,
                }));
            }
        }
        for id in crate::named::variables(program) {
            let span = program[id].span;
            match unit.global(id) {
                Ok(named) if unit.module.global(named).linkage == Linkage::Internal => {
                    unit.module.globals[named.index()].linkage = Linkage::Retained;
                }
                Ok(_) => {}
                Err(message) => errors.push(Error { span, message }),
            }
        }
        for id in unit.roots() {
            match unit.function(id) {
                Ok(root) => {
                    unit.module.functions[root.index()].linkage = unit.kept(program[id].linkage)
                }
                Err(message) => errors.push(Error {
                    span: program[id].span,
                    message,
                }),
            }
        }
        errors.extend(unit.define_pending());
        errors.sort_by_key(|error| (error.span.file.0, error.span.start));
        if errors.is_empty() {
            Ok(unit)
        } else {
            Err(errors)
        }
    }

    pub(crate) fn define_pending(&mut self) -> Vec<Error> {
        let mut errors = Vec::new();
        while let Some((entity, symbol)) = self.pending.pop() {
            errors.extend(self.define(entity, symbol).err());
        }
        errors
    }

    pub(crate) fn source_of(&self, variable: GlobalId) -> Option<hir::GlobalId> {
        match self.entities.get(&Symbol::Global(variable)) {
            Some(&Entity::Global(id)) => Some(id),
            _ => None,
        }
    }

    /// The functions that are printed whether or not anything calls them. Without a kernel, that
    /// is the device functions, since nothing would be shown otherwise.
    fn roots(&self) -> Vec<hir::FunctionId> {
        let those = |keep: &dyn Fn(&hir::Function) -> bool| -> Vec<hir::FunctionId> {
            self.program
                .roots
                .iter()
                .copied()
                .filter(|&id| keep(&self.program[id]))
                .collect()
        };
        let is_kernel = |function: &hir::Function| function.space == ExecutionSpace::Kernel;
        let is_external = |function: &hir::Function| function.linkage == hir::Linkage::External;
        let mut roots = those(&|function| {
            is_kernel(function)
                || function.attributes.used
                || self.options.relocatable && is_external(function)
        });
        if roots.is_empty() && !self.options.relocatable {
            roots = those(&is_external);
            if roots.is_empty() {
                roots = those(&|function| !function.is_of_library);
            }
        }
        roots
    }

    /// The linkage of a symbol that the host or another unit may name.
    fn kept(&self, linkage: hir::Linkage) -> Linkage {
        match linkage {
            hir::Linkage::Internal => Linkage::Retained,
            hir::Linkage::Inline if self.options.relocatable => Linkage::Weak,
            _ => Linkage::Exported,
        }
    }

    /// The place of a span of the user's. Code of the built-in headers has none of its own.
    pub(crate) fn loc(&mut self, span: Span) -> Loc {
        if span.is_builtin() || span == Span::NONE {
            return Loc::default();
        }
        if self.spans.last() != Some(&span) {
            self.spans.push(span);
        }
        Loc::new(self.spans.len() - 1)
    }

    pub fn span(&self, loc: Loc) -> Span {
        self.spans[loc.index()]
    }

    /// `span`, or if it lies in a built-in header, the user's code that led to its function.
    pub(crate) fn user_span(&self, mut span: Span, within: hir::FunctionId) -> Span {
        let mut within = Some(within);
        for _ in 0..MAX_USE_CHAIN {
            match within.and_then(|id| self.program[id].first_use) {
                Some(first_use) if span.is_builtin() => (span, within) = first_use,
                _ => break,
            }
        }
        span
    }

    fn register(&mut self, entity: Entity<'a>, symbol: Symbol) {
        self.symbols.insert(entity, symbol);
        self.entities.insert(symbol, entity);
        self.pending.push((entity, symbol));
    }

    fn add_function(&mut self, entity: Entity<'a>, decl: FunctionDecl) -> FuncId {
        let id = FuncId::new(self.module.functions.len());
        self.module.functions.push(decl);
        self.register(entity, Symbol::Function(id));
        id
    }

    fn add_global(&mut self, entity: Entity<'a>, global: Global) -> GlobalId {
        let id = GlobalId::new(self.module.globals.len());
        self.module.globals.push(global);
        self.register(entity, Symbol::Global(id));
        id
    }

    pub(crate) fn function(&mut self, id: hir::FunctionId) -> Result<FuncId, Refusal> {
        self.variant(id, None)
    }

    pub(crate) fn variant(
        &mut self,
        id: hir::FunctionId,
        as_base: Option<hir::Subobject>,
    ) -> Result<FuncId, Refusal> {
        let entity = Entity::Function(id, as_base);
        if let Some(&Symbol::Function(known)) = self.symbols.get(&entity) {
            return Ok(known);
        }
        let function = &self.program[id];
        if let Some(problem) = function.attributes.unknown {
            return Err(self.program[problem].message.clone());
        }
        // A body cannot read the further arguments, so they need not be passed within one unit.
        if function.ty.variadic && (function.body.is_none() || self.options.relocatable) {
            return Err(format!(
                "`{}` takes a variable number of arguments, which is not supported",
                function.name.as_str()
            ));
        }
        let is_kernel = function.space == ExecutionSpace::Kernel;
        let mut signature =
            self.signature(function.ty, function.kind != FunctionKind::Free, is_kernel)?;
        annotate_params(&mut signature, function);
        let plain_name = function
            .asm_label
            .or(function.is_extern_c.then(|| function.name.as_str()));
        let is_system_call = plain_name.is_some_and(|name| SYSTEM_CALLS.contains(&name))
            && self.options.config.target.is_nvidia();
        let linkage = match function.body {
            Some(_) => Linkage::Internal,
            None if is_system_call => Linkage::Imported,
            None => self.undefined(id),
        };
        if let (Linkage::Imported, Some(name)) = (&linkage, plain_name) {
            return self.import(name, signature);
        }
        let decl = FunctionDecl {
            name: function.name.as_str().into(),
            signature,
            linkage,
            inlining: match function.attributes {
                hir::FunctionAttributes {
                    no_inline: true, ..
                } => Inlining::Never,
                hir::FunctionAttributes {
                    always_inline: true,
                    ..
                } => Inlining::Always,
                _ => Inlining::Allowed,
            },
            kernel: is_kernel.then(|| kernel(function.attributes)),
            body: None,
            loc: self.loc(self.user_span(function.span, id)),
        };
        Ok(self.add_function(entity, decl))
    }

    fn undefined(&self, id: hir::FunctionId) -> Linkage {
        let function = &self.program[id];
        let reason = match function.space {
            _ if function.span.is_builtin() => {
                "has no body in warplens's headers, so it cannot be compiled"
            }
            ExecutionSpace::Host => "is a host function",
            ExecutionSpace::Kernel => "is a kernel that is not defined here",
            _ if self.options.relocatable => return Linkage::Imported,
            _ => "is not defined; with `-rdc` another unit could define it",
        };
        Linkage::Missing(format!("`{}` {reason}", self.program.describe_function(id)))
    }

    /// A function that is defined elsewhere under this very name.
    pub(crate) fn import(
        &mut self,
        name: &'a str,
        signature: Signature,
    ) -> Result<FuncId, Refusal> {
        if let Some(&Symbol::Function(known)) = self.symbols.get(&Entity::Import(name)) {
            let agrees = self
                .module
                .function(known)
                .signature
                .passes_like(&signature);
            return agrees
                .then_some(known)
                .ok_or_else(|| format!("`{name}` is declared with two different types"));
        }
        let (linkage, inlining, loc) = (Linkage::Imported, Inlining::Allowed, Loc::default());
        let decl = FunctionDecl {
            name: name.into(),
            signature,
            linkage,
            inlining,
            kernel: None,
            body: None,
            loc,
        };
        Ok(self.add_function(Entity::Import(name), decl))
    }

    pub(crate) fn global(&mut self, id: hir::GlobalId) -> Result<GlobalId, Refusal> {
        if let Some(&Symbol::Global(known)) = self.symbols.get(&Entity::Global(id)) {
            return Ok(known);
        }
        let (program, global) = (self.program, &self.program[id]);
        let (name, element) = (global.name.as_str(), abi::innermost(program, global.ty).0);
        let is_extern = matches!(global.data, GlobalData::Extern);
        let is_dynamic = is_extern && global.space == MemorySpace::Shared;
        let layout = match program.layout(global.ty) {
            Some(layout) if !is_dynamic => layout,
            _ if is_extern => Layout {
                size: 0,
                align: abi::layout(program, element)?.align,
            },
            _ => abi::layout(program, global.ty)?,
        };
        let immutable = element.is_const()
            && !element.is_volatile()
            && matches!(global.data, GlobalData::Bytes { .. });
        let is_local = matches!(global.owner, hir::Owner::Function(_));
        let linkage = match global.data {
            GlobalData::Unknown(problem) => return Err(program[problem].message.clone()),
            _ if global.space == MemorySpace::Host && !immutable => {
                Linkage::Missing(format!("`{name}` is a variable of the host"))
            }
            // Checking leaves a table of literals unread.
            GlobalData::Zero if self.notes.is_some() && element.is_const() => {
                Linkage::Missing(format!("the value of `{name}` is not known"))
            }
            GlobalData::Extern if is_dynamic || self.options.relocatable => Linkage::Imported,
            GlobalData::Extern => Linkage::Missing(format!(
                "`{name}` is not defined; with `-rdc` another unit could define it"
            )),
            _ if is_local || matches!(global.space, MemorySpace::Shared | MemorySpace::Host) => {
                Linkage::Internal
            }
            _ if immutable && global.linkage != hir::Linkage::External => Linkage::Internal,
            _ => self.kept(global.linkage),
        };
        let defined = Global {
            name: name.into(),
            space: match global.space {
                MemorySpace::Shared => Space::Shared,
                MemorySpace::Constant => Space::Constant,
                _ => Space::Global,
            },
            align: match global.space {
                MemorySpace::Shared => {
                    abi::variable_alignment(program, global.ty, layout, global.min_align)
                }
                _ => layout.align.max(global.min_align),
            },
            linkage,
            immutable,
            managed: global.space == MemorySpace::Managed,
            loc: self.loc(global.span),
            ..Global::constant(layout.size, Vec::new())
        };
        Ok(self.add_global(Entity::Global(id), defined))
    }

    pub(crate) fn address_of(&mut self, what: Addressed<'a>) -> Result<Symbol, Refusal> {
        let (entity, data) = match what {
            Addressed::Global(id) => return self.global(id).map(Symbol::Global),
            Addressed::Function(id) => return self.function(id).map(Symbol::Function),
            Addressed::String(bytes) => {
                // A wide literal is read by whole characters.
                let align = 1 << (bytes.len() | 4).trailing_zeros();
                (
                    Entity::String(bytes),
                    Global {
                        align,
                        ..Global::constant(bytes.len() as u64, bytes.to_vec())
                    },
                )
            }
            Addressed::Vtable(record, index) => {
                let table = self.program[record].vtables[index as usize];
                let offsets = table.base_offsets.iter().rev();
                let bytes: Vec<_> = offsets.flat_map(|offset| offset.to_le_bytes()).collect();
                let size = (bytes.len() + 8 * table.slots.len()) as u64;
                (Entity::Vtable(record, index), Global::constant(size, bytes))
            }
        };
        Ok(self
            .symbols
            .get(&entity)
            .copied()
            .unwrap_or_else(|| Symbol::Global(self.add_global(entity, data))))
    }

    fn define(&mut self, entity: Entity<'a>, symbol: Symbol) -> Result<(), Error> {
        let program = self.program;
        let (id, span, addresses): (_, _, Vec<hir::StoredAddress>) = match (entity, symbol) {
            (Entity::Function(source, as_base), Symbol::Function(id)) => {
                if let Some(tree) = program[source].body {
                    let body = match body::lower(self, (source, as_base), id, tree) {
                        Err(_) if self.notes.is_some() => self.gap_body(source, id),
                        lowered => lowered?,
                    };
                    self.module.functions[id.index()].body = Some(body);
                }
                return Ok(());
            }
            (Entity::Global(source), Symbol::Global(id)) => {
                let GlobalData::Bytes { bytes, addresses } = program[source].data else {
                    return Ok(());
                };
                if program[source].space == MemorySpace::Shared {
                    return Ok(());
                }
                self.module.globals[id.index()].bytes = bytes.to_vec();
                (id, program[source].span, addresses.to_vec())
            }
            (Entity::Vtable(record, index), Symbol::Global(id)) => {
                let table = program[record].vtables[index as usize];
                let slots = table
                    .slots
                    .iter()
                    .zip((8 * table.base_offsets.len() as u64..).step_by(8));
                let address = |(slot, offset): (&Option<hir::FunctionId>, u64)| {
                    Some(hir::StoredAddress {
                        offset,
                        of: Addressed::Function((*slot)?),
                        addend: 0,
                    })
                };
                (
                    id,
                    program[record].span,
                    slots.filter_map(address).collect(),
                )
            }
            _ => return Ok(()),
        };
        for hir::StoredAddress { offset, of, addend } in addresses {
            let target = self
                .address_of(of)
                .map_err(|message| Error { span, message })?;
            self.module.globals[id.index()]
                .relocations
                .push(Relocation {
                    offset,
                    target,
                    addend,
                });
        }
        self.module.globals[id.index()]
            .relocations
            .sort_by_key(|relocation| relocation.offset);
        Ok(())
    }

    /// Gives the symbols that are left their final names. Those that others can see choose first.
    pub fn name_symbols(&mut self) {
        let mut symbols = self.module.live_symbols();
        symbols.sort_by_key(|&symbol| *self.module.linkage(symbol) == Linkage::Internal);
        let mut taken = FxHashSet::default();
        for symbol in symbols {
            let wanted = match self.entities.get(&symbol) {
                Some(&Entity::Function(id, _)) => mangle::function(self.program, id),
                Some(&Entity::Global(id)) => mangle::variable(self.program, id),
                Some(Entity::Import(name)) => name.to_string(),
                Some(Entity::String(_)) => "$string".into(),
                Some(Entity::Vtable(..)) => "$vtable".into(),
                None => "$table".into(),
            };
            let wanted = mangle::assembler_safe(&wanted);
            let name = if taken.contains(&wanted) {
                format!("{wanted}${}", taken.len())
            } else {
                wanted
            };
            taken.insert(name.clone());
            match symbol {
                Symbol::Function(id) => self.module.functions[id.index()].name = name,
                Symbol::Global(id) => self.module.globals[id.index()].name = name,
            }
        }
    }
}

/// Adds what the definition says about its parameters, which is no part of its type.
fn annotate_params(signature: &mut Signature, function: &hir::Function) {
    let locals = function
        .body
        .map_or(&[][..], |body| &body.locals[..body.param_count as usize]);
    for (abi, local) in signature.params.iter_mut().rev().zip(locals.iter().rev()) {
        if let Abi::Scalar {
            ty: Type::PTR,
            restrict,
            ..
        } = abi
        {
            *restrict = local.ty.qualifiers().contains(Qualifiers::RESTRICT);
        }
    }
    for &(index, _) in function.attributes.grid_constants {
        if let Some(Abi::InMemory { grid_constant, .. }) = signature.params.get_mut(index as usize)
        {
            *grid_constant = true;
        }
    }
}

fn kernel(attributes: &hir::FunctionAttributes) -> Kernel {
    let value = |annotation: Option<&hir::Annotation>, index: usize| {
        annotation?.values.get(index).copied().filter(|&n| n > 0)
    };
    let dims = attributes.cluster_dims;
    if let size @ Some(_) = attributes.block_size {
        let blocks = |axis| value(size, 3 + axis).or(value(dims, axis)).unwrap_or(1);
        // The exact sizes take the place of the bounds on them.
        return Kernel {
            block_size: Some([0, 1, 2].map(|axis| value(size, axis).unwrap_or(1))),
            cluster_dims: Some([0, 1, 2].map(blocks)),
            min_blocks: value(attributes.launch_bounds, 1),
            max_registers: value(attributes.max_registers, 0),
            max_threads: None,
            max_cluster_blocks: None,
        };
    }
    Kernel {
        max_threads: value(attributes.launch_bounds, 0),
        min_blocks: value(attributes.launch_bounds, 1),
        max_cluster_blocks: value(attributes.launch_bounds, 2),
        max_registers: value(attributes.max_registers, 0),
        block_size: None,
        cluster_dims: dims.map(|given| {
            [0, 1, 2].map(|axis| value(dims, axis).unwrap_or(u32::from(!given.values.is_empty())))
        }),
    }
}
