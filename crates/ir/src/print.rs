//! A readable rendering of the IR, for people and for tests.

use std::fmt::{self, Display, Formatter};

use crate::{Edge, Exit, Function, Module, Op, Symbol, Type, Value, Wrap, float_value};

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            &Type::PTR => f.write_str("ptr"),
            Type::Ptr(space) => write!(f, "ptr.{}", lower_case(space)),
            _ => f.write_str(&lower_case(self)),
        }
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for symbol in self.live_symbols() {
            match symbol {
                Symbol::Global(id) => {
                    let global = self.global(id);
                    let space = lower_case(global.space);
                    writeln!(
                        f,
                        "{space} @{}[{}] align {}",
                        global.name, global.size, global.align
                    )?;
                }
                Symbol::Function(id) => {
                    let decl = self.function(id);
                    let kind = if decl.kernel.is_some() {
                        "kernel"
                    } else {
                        "function"
                    };
                    writeln!(f, "{kind} @{}", decl.name)?;
                    if let Some(func) = &decl.body {
                        Printer { module: self, func }.body(f)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn lower_case(value: impl fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

struct Printer<'a> {
    module: &'a Module,
    func: &'a Function,
}

impl Printer<'_> {
    fn body(&self, f: &mut Formatter) -> fmt::Result {
        for (index, block) in self.func.blocks.iter().enumerate() {
            writeln!(
                f,
                "b{index}({}):",
                self.definitions(block.params.iter().copied())
            )?;
            for &inst in &block.insts {
                let results = self.definitions(self.func.results(inst));
                let equals = if results.is_empty() { "" } else { " = " };
                let (op, args) = (
                    self.op(self.func[inst].op),
                    self.list(&self.func[inst].args),
                );
                writeln!(f, "    {results}{equals}{op} {args}")?;
            }
            match &block.exit {
                Exit::Jump(edge) => writeln!(f, "    jump {}", self.edge(edge)),
                Exit::Branch(condition, [yes, no]) => {
                    let condition = self.value(*condition);
                    writeln!(
                        f,
                        "    branch {condition}, {}, {}",
                        self.edge(yes),
                        self.edge(no)
                    )
                }
                Exit::Return(values) => writeln!(f, "    return {}", self.list(values)),
                Exit::Unreachable => writeln!(f, "    unreachable"),
            }?;
        }
        Ok(())
    }

    fn definitions(&self, values: impl Iterator<Item = Value>) -> String {
        let typed = values.map(|value| format!("v{}: {}", value.0, self.func.ty(value)));
        typed.collect::<Vec<_>>().join(", ")
    }

    fn list(&self, values: &[Value]) -> String {
        values
            .iter()
            .map(|&value| self.value(value))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn edge(&self, edge: &Edge) -> String {
        format!("b{}({})", edge.to.0, self.list(&edge.args))
    }

    fn value(&self, value: Value) -> String {
        let ty = self.func.ty(value);
        match self.func[value].op {
            Op::Const(bits) if ty.is_float() => format!("{:?}", float_value(ty, bits)),
            Op::Const(bits) if ty == Type::Bool => (bits != 0).to_string(),
            Op::Const(bits) => ty.signed(bits).to_string(),
            Op::Undef => "undef".into(),
            Op::Address(symbol) => format!("@{}", self.module.name(symbol)),
            Op::Slot(index) => format!("slot{index}"),
            _ => format!("v{}", value.0),
        }
    }

    fn op(&self, op: Op) -> String {
        match op {
            Op::Unary(op) => lower_case(op),
            Op::Binary(op, Wrap::Wraps) => lower_case(op),
            Op::Binary(op, Wrap::NoSignedWrap) => lower_case(op) + ".nsw",
            Op::Cast(op) => lower_case(op),
            Op::Compare(condition) => {
                let relation =
                    condition
                        .relation()
                        .unwrap_or(if condition.equal { "num" } else { "" });
                let sign = if condition.signed { "s" } else { "" };
                let nan = if condition.unordered { "|nan" } else { "" };
                format!("compare.{sign}{relation}{nan}")
            }
            Op::Load(access) | Op::Store(access) => {
                let name = if matches!(op, Op::Load(_)) {
                    "load"
                } else {
                    "store"
                };
                let volatile = if access.volatile { ".volatile" } else { "" };
                let invariant = if access.invariant { ".invariant" } else { "" };
                let atomic = access.atomic.map(lower_case).unwrap_or_default();
                format!("{name}{volatile}{invariant}{atomic}.align{}", access.align)
            }
            Op::Call(callee) => format!("call @{}", self.module.function(callee).name),
            Op::Builtin(row) => row.name().to_string(),
            _ => lower_case(op),
        }
    }
}
