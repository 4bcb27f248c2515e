//! Parameters, calls, builtins and inline assembly.

use warplens_db::{Operation, Piece};
use warplens_ir::{Abi, AsmId, AsmPart, Op, Type, Value, carrier, operand_ranges};

use super::body::{Body, emit};
use super::operand::{List, Modifier, Operand, memory_type};
use super::{param, param_name, prototype, space};

/// Where each value of a parameter lies within it.
fn offsets(abi: &Abi) -> Vec<u64> {
    match abi {
        Abi::Pieces { pieces, .. } => pieces.iter().map(|piece| piece.offset).collect(),
        _ => vec![0],
    }
}

fn bracketed(name: &str, offset: u64) -> String {
    if offset == 0 {
        format!("[{name}]")
    } else {
        format!("[{name}+{offset}]")
    }
}

impl Body<'_, '_> {
    pub fn receive_params(&mut self) {
        let mut values = self.func.params().iter().copied();
        for (index, abi) in self.decl.signature.params.iter().enumerate() {
            self.read_param(abi, &param_name(self.decl, index), &mut values);
        }
    }

    fn read_param(&mut self, abi: &Abi, name: &str, values: &mut impl Iterator<Item = Value>) {
        for (offset, value) in offsets(abi).into_iter().zip(values) {
            if self.needed[value.index()] && !matches!(abi, Abi::InMemory { .. }) {
                self.read_into(value, "ld.param", &bracketed(name, offset));
            }
        }
    }

    fn write_param(&mut self, abi: &Abi, name: &str, values: &mut impl Iterator<Item = Value>) {
        for (offset, value) in offsets(abi).into_iter().zip(values) {
            let (mut ty, mut register) = (self.func.ty(value), self.storable(value));
            if let Abi::Scalar { signed, .. } = *abi
                && ty.is_int()
                && ty.bits() < 32
            {
                let (wide, from) = (
                    self.temporary(Type::I32),
                    Modifier::exact(ty.as_int(), signed),
                );
                emit!(
                    self,
                    "cvt.{}.{from} {wide}, {register}",
                    Modifier::of(Type::I32, signed)
                );
                (ty, register) = (Type::I32, wide);
            }
            emit!(
                self,
                "st.param.{} {}, {register}",
                memory_type(ty),
                bracketed(name, offset)
            );
        }
    }

    pub fn give_result(&mut self, values: &[Value]) {
        if let Some(abi) = &self.decl.signature.result {
            self.write_param(abi, "func_retval0", &mut values.iter().copied());
        }
        emit!(self, "ret");
    }

    pub fn call(&mut self, inst: Value) {
        let module = self.unit.module;
        let mut args = self.func[inst].args.iter().copied();
        self.out.push_str("\t{\n");
        let (signature, opcode, callee, label) = match self.func[inst].op {
            Op::Call(id) => (
                &module.function(id).signature,
                "call.uni",
                module.function(id).name.clone(),
                String::new(),
            ),
            Op::CallIndirect(id) => {
                let signature = &module.signatures[id.index()];
                let pointer = args
                    .next()
                    .map(|pointer| self.register(pointer).to_string());
                self.unit.unique += 1;
                let label = format!("$prototype{}", self.unit.unique);
                let prototype = prototype(signature, "_ ", "_", |_| "_".into(), false);
                emit!(
                    self,
                    "{label}: .callprototype {}",
                    prototype.replace(['\n', '\t'], "")
                );
                (
                    signature,
                    "call",
                    pointer.unwrap_or_default(),
                    format!(", {label}"),
                )
            }
            _ => return,
        };
        let names: Vec<String> = (0..signature.params.len())
            .map(|index| format!("$param{index}"))
            .collect();
        for (abi, name) in signature.params.iter().zip(&names) {
            emit!(self, "{}", param(abi, name, false));
            self.write_param(abi, name, &mut args);
        }
        let result = signature
            .result
            .as_ref()
            .inspect(|abi| emit!(self, "{}", param(abi, "$result", false)));
        let destination = if result.is_some() { "($result), " } else { "" };
        emit!(
            self,
            "{opcode} {destination}{callee}, ({}){label}",
            names.join(", ")
        );
        if let Some(abi) = result {
            self.read_param(abi, "$result", &mut self.func.results(inst));
        }
        self.out.push_str("\t}\n");
    }

    pub fn builtin(&mut self, inst: Value, operation: Operation) {
        let Some(template) = operation.ptx(&self.unit.options.config) else {
            return self.fail(format!("`{}` has no PTX", operation.name()));
        };
        let args = &self.func[inst].args;
        let ranges: Vec<_> = operand_ranges(operation).collect();
        let mut operands = Vec::new();
        for (operand, range) in operation.operands().iter().zip(&ranges) {
            let values = args[range.clone()]
                .iter()
                .map(|&value| match self.func.as_const(value) {
                    Some(bits) if operand.is_immediate => {
                        Operand::Literal(self.func.ty(value), bits)
                    }
                    _ => self.register(value),
                });
            operands.push(values.collect::<Vec<_>>());
        }
        let mut homes = self.func.results(inst);
        let results: Vec<Vec<Operand>> = (operation.results().iter())
            .map(|&ty| {
                homes
                    .by_ref()
                    .take(carrier(ty).1)
                    .map(|result| self.home(result))
                    .collect()
            })
            .collect();
        let pointer_type = |operand: usize| self.func.ty(args[ranges[operand].start]);
        let inferred = operation
            .inferred_space()
            .and_then(|inferred| pointer_type(inferred.operand).space());
        if !template.temporaries.is_empty() {
            self.out.push_str("\t{\n");
        }
        for (index, ty) in template.temporaries.iter().enumerate() {
            emit!(self, ".reg .{ty} %tmp{index}");
        }
        for line in &template.instructions {
            self.out.push('\t');
            for piece in line {
                match piece {
                    Piece::Text(text) => self.out.push_str(text),
                    Piece::Operand(index) => put!(self.out, "{}", List(&operands[*index])),
                    Piece::Result(index) => put!(self.out, "{}", List(&results[*index])),
                    Piece::Temporary(index) => put!(self.out, "%tmp{index}"),
                    Piece::Space => self.out.push_str(inferred.map_or("", space)),
                    Piece::Bits(index) => put!(self.out, "{}", pointer_type(*index).bits()),
                }
            }
            self.out.push_str(";\n");
        }
        if !template.temporaries.is_empty() {
            self.out.push_str("\t}\n");
        }
    }

    pub fn asm(&mut self, inst: Value, id: AsmId) {
        let asm = &self.unit.module.asms[id.index()];
        let (mut results, mut args) = (
            self.func.results(inst),
            self.func[inst].args.iter().copied(),
        );
        let mut names: Vec<String> = Vec::new();
        let mut outputs = Vec::new();
        let is_scoped = asm.operands.iter().any(|operand| operand.values == 2);
        self.out.push_str(if is_scoped { "\t{\n" } else { "" });
        for (index, operand) in asm.operands.iter().enumerate() {
            let source: &mut dyn Iterator<Item = Value> = if operand.is_output {
                &mut results
            } else {
                &mut args
            };
            let values: Vec<Value> = source.take(operand.values).collect();
            let name = match (&values[..], operand.tied_to) {
                (&[low, high], tied) => {
                    let name = format!("%wide{}", tied.unwrap_or(index));
                    if tied.is_none() {
                        emit!(self, ".reg .b128 {name}");
                    }
                    if !operand.is_output {
                        let [low, high] = [low, high].map(|half| self.register(half));
                        emit!(self, "mov.b128 {name}, {{{low}, {high}}}");
                    }
                    name
                }
                _ if operand.is_output => self.home(values[0]).to_string(),
                (_, Some(output)) => {
                    let (_, tied): &(usize, Vec<Value>) = &outputs[output];
                    let home = self.home(tied[0]);
                    if self.func[values[0]].op != Op::Undef {
                        self.copy(home, values[0]);
                    }
                    home.to_string()
                }
                _ if operand.is_immediate() => {
                    self.func.as_signed(values[0]).unwrap_or(0).to_string()
                }
                _ => self.register(values[0]).to_string(),
            };
            names.push(name);
            if operand.is_output {
                outputs.push((index, values));
            }
        }
        self.unit.unique += 1;
        self.out.push('\t');
        for part in &asm.parts {
            match part {
                AsmPart::Text(text) => self.out.push_str(text),
                AsmPart::Operand(index) => self.out.push_str(&names[*index]),
                AsmPart::Unique => put!(self.out, "{}", self.unit.unique),
            }
        }
        self.out.push('\n');
        for (index, values) in outputs {
            if let [low, high] = values[..] {
                let [low, high] = [low, high].map(|half| self.home(half));
                emit!(self, "mov.b128 {{{low}, {high}}}, {}", names[index]);
            }
        }
        self.out.push_str(if is_scoped { "\t}\n" } else { "" });
    }
}
