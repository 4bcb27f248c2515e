//! A translation unit: functions, variables and the tables that they share.

use crate::{Function, Space, Type, entity};

entity!(FuncId);
entity!(GlobalId);
entity!(SignatureId);
entity!(AsmId);
entity!(OpaqueId);
entity!(
    /// A place in the source. Only the producer of the module knows what it means; 0 is nowhere.
    Loc
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Function(FuncId),
    Global(GlobalId),
}

#[derive(Debug, Default)]
pub struct Module {
    pub functions: Vec<FunctionDecl>,
    pub globals: Vec<Global>,
    /// The signatures of indirect calls.
    pub signatures: Vec<Signature>,
    pub asms: Vec<Asm>,
    /// Only a sketch has any: a module that is made to see what survives, and is never printed.
    pub opaques: Vec<Opaque>,
    /// Assembly text outside any function.
    pub module_asm: Vec<String>,
    pub float_mode: FloatMode,
}

/// nvcc's options for floating-point code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatMode {
    /// Single-precision denormals count as zero.
    pub ftz: bool,
    /// A multiplication and an addition may be fused.
    pub fmad: bool,
    pub prec_div: bool,
    pub prec_sqrt: bool,
    /// Imprecise division need not cover the full range of divisors.
    pub fast_math: bool,
}

impl Default for FloatMode {
    fn default() -> Self {
        Self {
            ftz: false,
            fmad: true,
            prec_div: true,
            prec_sqrt: true,
            fast_math: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Kept only while something refers to it.
    Internal,
    /// Kept although nothing refers to it, because the host may, but not visible to other units.
    Retained,
    Exported,
    /// Exported, and other units may hold the same definition.
    Weak,
    /// Defined by another unit or by the driver.
    Imported,
    /// Defined nowhere. This is the error for any use that survives optimisation.
    Missing(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Never,
    Allowed,
    Always,
}

/// A kernel or device function.
#[derive(Debug)]
pub struct FunctionDecl {
    pub name: String,
    pub signature: Signature,
    pub linkage: Linkage,
    pub inlining: Inlining,
    pub kernel: Option<Kernel>,
    pub body: Option<Function>,
    pub loc: Loc,
}

/// What a kernel promises about its launches.
#[derive(Clone, Debug, Default)]
pub struct Kernel {
    pub max_threads: Option<u32>,
    pub min_blocks: Option<u32>,
    pub max_cluster_blocks: Option<u32>,
    pub max_registers: Option<u32>,
    pub cluster_dims: Option<[u32; 3]>,
    /// With this the launch needs to give no size but the grid's.
    pub block_size: Option<[u32; 3]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub params: Vec<Abi>,
    pub result: Option<Abi>,
}

/// How one parameter or result of the source travels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Abi {
    Scalar {
        ty: Type,
        /// How a narrow integer is widened.
        signed: bool,
        /// While the function runs, what is written through this pointer is reached in no other
        /// way, and what is read through it is written in no other way.
        restrict: bool,
    },
    /// An aggregate, as one value for each piece.
    Pieces {
        size: u64,
        align: u64,
        pieces: Vec<Piece>,
    },
    /// A kernel's aggregate, as a pointer to the kernel's own copy.
    InMemory {
        size: u64,
        align: u64,
        /// It is never written, so its address may be handed out without making a copy.
        grid_constant: bool,
    },
}

/// A scalar within an aggregate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: u64,
    pub ty: Type,
}

impl Abi {
    pub fn scalar(ty: Type) -> Self {
        Abi::Scalar {
            ty,
            signed: false,
            restrict: false,
        }
    }

    /// The types of the values that stand for it.
    pub fn types(&self) -> impl Iterator<Item = Type> + '_ {
        let (single, pieces) = match self {
            Abi::Scalar { ty, .. } => (Some(*ty), &[][..]),
            Abi::Pieces { pieces, .. } => (None, &pieces[..]),
            Abi::InMemory { .. } => (Some(Type::PTR), &[][..]),
        };
        single
            .into_iter()
            .chain(pieces.iter().map(|piece| piece.ty))
    }
}

impl Signature {
    /// Whether a call made for `other` suits a function with this signature.
    pub fn passes_like(&self, other: &Signature) -> bool {
        self.param_types().eq(other.param_types()) && self.result_types().eq(other.result_types())
    }

    pub fn param_types(&self) -> impl Iterator<Item = Type> + '_ {
        self.params.iter().flat_map(Abi::types)
    }

    pub fn result_types(&self) -> impl Iterator<Item = Type> + '_ {
        self.result.iter().flat_map(Abi::types)
    }
}

/// A variable outside any function's frame.
#[derive(Debug)]
pub struct Global {
    pub name: String,
    pub space: Space,
    pub linkage: Linkage,
    /// Zero for dynamic shared memory.
    pub size: u64,
    pub align: u64,
    /// The first bytes of its initial value. The rest is zero, except in shared memory.
    pub bytes: Vec<u8>,
    /// Addresses within the initial value, in order of offset.
    pub relocations: Vec<Relocation>,
    /// Neither device nor host ever changes it.
    pub immutable: bool,
    pub managed: bool,
    pub loc: Loc,
}

impl Global {
    /// Unnamed data in global memory that never changes.
    pub fn constant(size: u64, bytes: Vec<u8>) -> Self {
        Self {
            name: String::new(),
            space: Space::Global,
            linkage: Linkage::Internal,
            size,
            align: 8,
            bytes,
            relocations: Vec::new(),
            immutable: true,
            managed: false,
            loc: Loc::default(),
        }
    }
}

/// Eight bytes of an initial value that hold a generic address.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u64,
    pub target: Symbol,
    pub addend: i64,
}

/// An inline assembly statement.
#[derive(Debug)]
pub struct Asm {
    pub parts: Vec<AsmPart>,
    /// The outputs, then the inputs. Outputs take the instruction's results in order; inputs take
    /// its arguments in order.
    pub operands: Vec<AsmOperand>,
    pub clobbers: Vec<String>,
}

#[derive(Debug)]
pub enum AsmPart {
    Text(String),
    Operand(usize),
    /// A number that differs for each copy of the statement.
    Unique,
}

#[derive(Debug)]
pub struct AsmOperand {
    /// The constraint letters, without `=` or `+`.
    pub constraint: String,
    pub is_output: bool,
    /// For an input, the output whose register it shares.
    pub tied_to: Option<usize>,
    /// How many values make up its register: two for 128 bits, else one.
    pub values: usize,
}

impl AsmOperand {
    pub fn is_immediate(&self) -> bool {
        matches!(self.constraint.as_str(), "n" | "i")
    }
}

/// An operation of which a sketch knows only the operands and results.
#[derive(Clone, Copy, Debug)]
pub struct Opaque {
    pub kind: OpaqueKind,
    pub operands: usize,
    /// Those that are not volatile and agree in this give equal results for equal operands.
    pub identity: u64,
    /// The producer of the module will ask whether it survives.
    pub is_watched: bool,
}

/// How much a compiler that has all the source knows about an opaque operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpaqueKind {
    /// Nothing, as with inline assembly.
    Sealed,
    /// Its body, so it may fold it if the operands are constants.
    Library,
    /// Likewise, and it may know bounds of the results, as for `sqrtf` or `__popc`.
    Arithmetic,
    /// Everything: this is code that could not be lowered.
    Gap,
    /// It does nothing but mark a place.
    Mark,
}

impl Module {
    pub fn function(&self, id: FuncId) -> &FunctionDecl {
        &self.functions[id.index()]
    }

    pub fn global(&self, id: GlobalId) -> &Global {
        &self.globals[id.index()]
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Function(id) => &self.function(id).name,
            Symbol::Global(id) => &self.global(id).name,
        }
    }

    pub fn linkage(&self, symbol: Symbol) -> &Linkage {
        match symbol {
            Symbol::Function(id) => &self.function(id).linkage,
            Symbol::Global(id) => &self.global(id).linkage,
        }
    }

    /// The symbols that the definition of `symbol` names.
    pub fn references(&self, symbol: Symbol) -> Vec<Symbol> {
        match symbol {
            Symbol::Global(id) => self
                .global(id)
                .relocations
                .iter()
                .map(|r| r.target)
                .collect(),
            Symbol::Function(id) => self
                .function(id)
                .body
                .as_ref()
                .map_or(vec![], Function::symbols),
        }
    }

    /// What has to be emitted: the exported symbols and all that they reach. Each comes after
    /// those it refers to, except within a cycle.
    pub fn live_symbols(&self) -> Vec<Symbol> {
        let is_root = |linkage: &Linkage| {
            matches!(
                linkage,
                Linkage::Exported | Linkage::Weak | Linkage::Retained
            )
        };
        let globals = (0..self.globals.len())
            .filter(|&index| is_root(&self.globals[index].linkage))
            .map(|index| Symbol::Global(GlobalId::new(index)));
        let functions = (0..self.functions.len())
            .filter(|&index| is_root(&self.functions[index].linkage))
            .map(|index| Symbol::Function(FuncId::new(index)));
        self.reached_from(globals.chain(functions).collect())
    }

    /// The roots and all that they reach, in the order of [`Self::live_symbols`].
    pub fn reached_from(&self, roots: Vec<Symbol>) -> Vec<Symbol> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut order = Vec::new();
        let mut stack = vec![(None, roots.into_iter())];
        while let Some((symbol, pending)) = stack.last_mut() {
            match pending.next() {
                Some(next) if seen.insert(next) => {
                    stack.push((Some(next), self.references(next).into_iter()));
                }
                Some(_) => {}
                None => {
                    order.extend(*symbol);
                    stack.pop();
                }
            }
        }
        order
    }
}
