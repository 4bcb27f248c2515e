//! What the code that is left after optimisation needs from the target and the PTX version.

use rustc_hash::FxHashSet;
use warplens_db::TextureMode;
use warplens_ir::{
    Abi, AsmPart, CastOp, Function, FunctionDecl, Global, Linkage, Module, Op, Symbol, Type, Value,
};
use warplens_target::{Config, PtxVersion, Requirement};

use crate::{Error, Options};

/// `cvta.param`, which gives a `__grid_constant__` parameter a generic address.
const GENERIC_PARAM: PtxVersion = PtxVersion::new(7, 7);
/// From here on, the grid of a kernel with a fixed block size counts clusters.
pub(crate) const BLOCKS_ARE_CLUSTERS: PtxVersion = PtxVersion::new(9, 0);

/// The config to print with: the given one, at the PTX version to declare.
pub(crate) fn settle(
    module: &Module,
    symbols: &[Symbol],
    options: &Options,
) -> Result<Config, Vec<Error>> {
    let config = options.config;
    let mut survey = Survey {
        module,
        config,
        version: config.target.min_ptx(),
        seen: FxHashSet::default(),
    };
    let mut errors = Vec::new();
    for text in &module.module_asm {
        survey.raise_for_asm(text);
    }
    for &symbol in symbols {
        let id = match symbol {
            Symbol::Function(id) => id,
            Symbol::Global(id) => {
                let Global {
                    relocations, loc, ..
                } = module.global(id);
                let missing = relocations
                    .iter()
                    .filter_map(|relocation| survey.defined(relocation.target).err());
                errors.extend(missing.map(|message| Error { loc: *loc, message }));
                continue;
            }
        };
        let decl = module.function(id);
        let Some(func) = &decl.body else { continue };
        if addresses_parameter(decl, func) {
            survey.version = survey.version.max(GENERIC_PARAM);
        }
        if let Some(kernel) = &decl.kernel {
            survey.raise_for_parameters(decl);
            if kernel.block_size.is_some() {
                survey.version = survey.version.max(BLOCKS_ARE_CLUSTERS.min(config.ptx));
            }
        }
        for inst in func.insts() {
            if let Err(message) = survey.inst(func, inst) {
                let loc = Some(func[inst].loc)
                    .filter(|loc| loc.0 != 0)
                    .unwrap_or(decl.loc);
                errors.push(Error { loc, message });
            }
        }
    }
    let ptx = if options.exact_version {
        config.ptx
    } else {
        survey.version
    };
    if errors.is_empty() {
        Ok(Config { ptx, ..config })
    } else {
        Err(errors)
    }
}

/// Whether the module's samplers are apart from its textures, which `.target` has to say.
pub(crate) fn has_independent_textures(
    module: &Module,
    symbols: &[Symbol],
) -> Result<bool, Vec<Error>> {
    let bodies = symbols.iter().filter_map(|symbol| match symbol {
        Symbol::Function(id) => module.function(*id).body.as_ref(),
        Symbol::Global(_) => None,
    });
    let mut uses = bodies
        .flat_map(|func| func.insts().map(|inst| &func[inst]))
        .filter_map(|inst| match inst.op {
            Op::Builtin(operation) => Some((operation.texture_mode()?, inst.loc)),
            _ => None,
        });
    let Some((mode, _)) = uses.next() else {
        return Ok(false);
    };
    let message = "one module cannot use textures both with and without separate samplers".into();
    match uses.find(|other| other.0 != mode) {
        Some((_, loc)) => Err(vec![Error { loc, message }]),
        None => Ok(mode == TextureMode::Independent),
    }
}

struct Survey<'a> {
    module: &'a Module,
    config: Config,
    version: PtxVersion,
    seen: FxHashSet<Op>,
}

impl Survey<'_> {
    fn inst(&mut self, func: &Function, inst: Value) -> Result<(), String> {
        let (op, args) = (func[inst].op, &func[inst].args);
        match op {
            Op::Builtin(operation) if self.seen.insert(op) => {
                let requirement = operation.requirement();
                if !requirement.holds(&self.config) {
                    let (name, target) = (operation.name(), self.config.target);
                    return Err(format!(
                        "`{name}` is not available on {target}: it needs {requirement}"
                    ));
                }
                self.version = self.version.max(
                    requirement
                        .lowest_ptx(&self.config)
                        .unwrap_or(self.config.ptx),
                );
            }
            Op::Asm { id, .. } => {
                let asm = &self.module.asms[id.index()];
                let mut constants = Vec::new();
                let mut inputs = args.iter();
                for operand in &asm.operands {
                    let values = if operand.is_output { 0 } else { operand.values };
                    let value = inputs
                        .by_ref()
                        .take(values)
                        .last()
                        .filter(|_| operand.is_immediate());
                    let constant = value.map(|&value| {
                        func.as_signed(value)
                            .ok_or("this `n` operand is not a constant")
                    });
                    constants.push(constant.transpose()?);
                }
                if self.config.target.is_nvidia() && self.seen.insert(op) {
                    let text = asm.parts.iter().map(|part| match part {
                        AsmPart::Text(text) => text.clone(),
                        AsmPart::Operand(at) => {
                            constants[*at].map_or(format!("%{at}"), |n| n.to_string())
                        }
                        AsmPart::Unique => "0".into(),
                    });
                    self.raise_for_asm(&text.collect::<String>());
                }
            }
            Op::Call(callee) => self.defined(Symbol::Function(callee))?,
            _ => {}
        }
        args.iter().try_for_each(|&arg| match func[arg].op {
            Op::Address(symbol) => self.defined(symbol),
            _ => Ok(()),
        })
    }

    fn defined(&self, symbol: Symbol) -> Result<(), String> {
        match self.module.linkage(symbol) {
            Linkage::Missing(why) => Err(why.clone()),
            _ => Ok(()),
        }
    }

    fn raise_for_asm(&mut self, text: &str) {
        let lowest = warplens_ptx::lowest_version(text, &self.config);
        self.version = self.version.max(lowest.unwrap_or(self.config.ptx));
    }

    fn raise_for_parameters(&mut self, kernel: &FunctionDecl) {
        let sizes = kernel.signature.params.iter().map(|abi| match *abi {
            Abi::Scalar { ty, .. } => (ty.bytes(), ty.bytes()),
            Abi::Pieces { size, align, .. } | Abi::InMemory { size, align, .. } => (size, align),
        });
        if let Some((_, needs)) = warplens_ptx::parameter_limit(sizes) {
            let lowest = Requirement::parse(needs)
                .ok()
                .and_then(|it| it.lowest_ptx(&self.config));
            self.version = self.version.max(lowest.unwrap_or(self.config.ptx));
        }
    }
}

/// Whether a kernel uses the generic address of an aggregate parameter.
fn addresses_parameter(decl: &FunctionDecl, func: &Function) -> bool {
    let mut params = func.params().iter().zip(&decl.signature.params);
    params.any(|(&param, abi)| {
        let is_generic_form = |inst: Value| {
            func[inst].op == Op::Cast(CastOp::Space)
                && func.ty(func[inst].args[0]) == Type::Ptr(warplens_ir::Space::Param)
        };
        let uses_directly = |inst: Value| {
            func[inst].args.contains(&param) && func[inst].op != Op::Cast(CastOp::Space)
        };
        matches!(
            abi,
            Abi::InMemory {
                grid_constant: true,
                ..
            }
        ) && (func
            .insts()
            .any(|inst| is_generic_form(inst) || uses_directly(inst))
            || func
                .blocks
                .iter()
                .any(|block| block.exit.uses().any(|value| value == param)))
    })
}
