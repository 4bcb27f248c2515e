//! Calls, builtins and inline assembly.

use warplens_db::{Line, Operation, Piece};
use warplens_ir::{AsmId, AsmPart, Op, Space, Type, Value, carrier, operand_ranges};

use super::body::Body;
use super::{escape, param_types, tuple_name, type_name};

impl Body<'_, '_> {
    pub fn call(&mut self, inst: Value) {
        let (module, args) = (self.unit.module, &self.func[inst].args[..]);
        let (signature, callee, args) = match self.func[inst].op {
            Op::Call(id) => (
                &module.function(id).signature,
                format!("@{}", module.function(id).name),
                args,
            ),
            Op::CallIndirect(id) => (
                &module.signatures[id.index()],
                self.name(args[0]),
                &args[1..],
            ),
            _ => return,
        };
        let types = param_types(signature, &self.unit.options.config);
        let args: Vec<String> = types
            .iter()
            .zip(args)
            .map(|(ty, &arg)| format!("{ty} {}", self.name(arg)))
            .collect();
        let ty = tuple_name(signature.result_types());
        let call = format!("call {ty} {callee}({}) convergent", args.join(", "));
        match self.func[inst].results {
            0 => self.statement(call),
            1 => self.define(inst, call),
            _ => {
                let all = self.step(call);
                for (index, result) in self.func.results(inst).enumerate() {
                    self.define(result, format!("extractvalue {ty} {all}, {index}"));
                }
            }
        }
    }

    /// The name of a value of the type spelled `ty`, made of the values that carry it.
    fn assemble(&mut self, values: &[Value], ty: &str) -> String {
        let carried = match *values {
            [only] if type_name(self.func.ty(only)) == ty => return self.name(only),
            [only] => self.typed(only),
            _ => self.vector(values),
        };
        if !ty.starts_with("ptr") {
            return self.step(format!("bitcast {carried} to {ty}"));
        }
        let bits = self.step(format!("bitcast {carried} to i128"));
        self.step(format!("inttoptr i128 {bits} to {ty}"))
    }

    /// The reverse of [`Self::assemble`].
    fn disassemble(&mut self, name: &str, ty: &str, values: &[Value]) {
        let (lane, mut whole) = (type_name(self.func.ty(values[0])), format!("{ty} {name}"));
        if let [only] = values {
            return self.define(*only, format!("bitcast {whole} to {lane}"));
        }
        if ty.starts_with("ptr") {
            whole = format!("i128 {}", self.step(format!("ptrtoint {whole} to i128")));
        }
        let vector = format!("<{} x {lane}>", values.len());
        let cast = self.step(format!("bitcast {whole} to {vector}"));
        self.define_lanes(values, &format!("{vector} {cast}"));
    }

    pub fn builtin(&mut self, inst: Value, operation: Operation) {
        let template = operation.llvm(&self.unit.options.config);
        let args = &self.func[inst].args;
        let mut space = Space::Generic;
        let mut operands = Vec::new();
        for (index, (operand, range)) in operation
            .operands()
            .iter()
            .zip(operand_ranges(operation))
            .enumerate()
        {
            let first = args[range.start];
            if operation
                .inferred_space()
                .is_some_and(|inferred| inferred.operand == index)
            {
                space = self.func.ty(first).space().unwrap_or(space);
                operands.push(self.name(first));
            } else {
                operands.push(self.assemble(&args[range], &operand.ty.llvm()));
            }
        }
        let mut values = self.func.results(inst);
        let mut results = Vec::new();
        for &ty in operation.results() {
            let values: Vec<Value> = values.by_ref().take(carrier(ty).1).collect();
            let is_direct = values.len() == 1 && type_name(carrier(ty).0) == ty.llvm();
            let name = if is_direct {
                self.name(values[0])
            } else {
                self.fresh()
            };
            results.push((name, ty.llvm(), if is_direct { Vec::new() } else { values }));
        }
        let temporaries: Vec<String> = template.temporaries.iter().map(|_| self.fresh()).collect();
        let fill = |line: &Line| {
            let pieces = line.iter().map(|piece| match piece {
                Piece::Text(text) => text.clone(),
                Piece::Operand(index) => operands[*index].clone(),
                Piece::Result(index) => results[*index].0.clone(),
                Piece::Temporary(index) => temporaries[*index].clone(),
                Piece::Space => space.number().to_string(),
                Piece::Bits(_) => "64".into(),
            });
            pieces
                .collect::<String>()
                .replace("ptr addrspace(0)", "ptr")
        };
        self.unit
            .declarations
            .extend(template.declarations.iter().map(fill));
        template
            .instructions
            .iter()
            .for_each(|line| self.statement(fill(line)));
        for (name, ty, values) in results.iter().filter(|result| !result.2.is_empty()) {
            self.disassemble(name, ty, values);
        }
    }

    pub fn asm(&mut self, inst: Value, id: AsmId, volatile: bool) {
        let asm = &self.unit.module.asms[id.index()];
        let (mut results, mut args) = (
            self.func.results(inst),
            self.func[inst].args.iter().copied(),
        );
        let (mut constraints, mut outputs, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for operand in &asm.operands {
            let source: &mut dyn Iterator<Item = Value> = if operand.is_output {
                &mut results
            } else {
                &mut args
            };
            let values: Vec<Value> = source.take(operand.values).collect();
            let first: Type = self.func.ty(values[0]);
            let ty = match values.len() {
                1 => type_name(first),
                lanes if self.is_amd() => format!("<{lanes} x {}>", type_name(first)),
                _ => "i128".into(),
            };
            if operand.is_output {
                constraints.push(format!("={}", operand.constraint));
                outputs.push((ty, values));
            } else {
                constraints.push(
                    operand
                        .tied_to
                        .map_or(operand.constraint.clone(), |output| output.to_string()),
                );
                inputs.push(format!("{ty} {}", self.assemble(&values, &ty)));
            }
        }
        constraints.extend(asm.clobbers.iter().map(|clobber| format!("~{{{clobber}}}")));
        let text = asm.parts.iter().map(|part| match part {
            AsmPart::Text(text) => text.replace('$', "$$"),
            AsmPart::Operand(index) => format!("${{{index}}}"),
            AsmPart::Unique => "${:uid}".into(),
        });
        let text = escape(text.collect::<String>().as_bytes());
        let types: Vec<&str> = outputs.iter().map(|output| output.0.as_str()).collect();
        let ty = match types[..] {
            [] => "void".into(),
            [only] => only.into(),
            _ => format!("{{ {} }}", types.join(", ")),
        };
        let effect = if volatile { "sideeffect " } else { "" };
        let constraints = escape(constraints.join(",").as_bytes());
        let call = format!(
            "call {ty} asm {effect}\"{text}\", \"{constraints}\"({}) convergent",
            inputs.join(", ")
        );
        if outputs.is_empty() {
            return self.statement(call);
        }
        let all = self.step(call);
        for (index, (member, values)) in outputs.iter().enumerate() {
            let name = if outputs.len() == 1 {
                all.clone()
            } else {
                self.step(format!("extractvalue {ty} {all}, {index}"))
            };
            self.disassemble(&name, member, values);
        }
    }
}
