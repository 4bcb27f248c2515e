//! Checks that a function is well formed: types agree, and definitions dominate their uses.

use std::fmt;

use crate::analysis::Cfg;
use crate::{Block, CastOp, Exit, Function, Module, Op, Signature, Type, Value};

/// A broken invariant, which is always a fault in the compiler.
#[derive(Debug, PartialEq, Eq)]
pub struct VerifyError(pub String);

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for VerifyError {}

/// Verifies a body whose blocks are sorted.
pub fn verify(module: &Module, signature: &Signature, func: &Function) -> Result<(), VerifyError> {
    let cfg = Cfg::new(func);
    let homes = func.defining_blocks();
    let mut defined = vec![false; func.values.len()];
    let fail = |block: Block, what: String| Err(VerifyError(format!("b{}: {what}", block.0)));
    if !has_types(func, func.params(), signature.param_types()) {
        return fail(
            Function::ENTRY,
            "the parameters differ from the signature".into(),
        );
    }
    for block in func.block_ids() {
        let data = &func[block];
        let is_available = |defined: &[bool], value: Value| {
            func[value].op.is_constant()
                || defined[value.index()] && cfg.dominates(homes[value.index()], block)
        };
        data.params
            .iter()
            .for_each(|param| defined[param.index()] = true);
        for &inst in &data.insts {
            let op = func[inst].op;
            if let Some(arg) = func[inst]
                .args
                .iter()
                .find(|&&arg| !is_available(&defined, arg))
            {
                return fail(
                    block,
                    format!("v{} uses v{} before its definition", inst.0, arg.0),
                );
            }
            if !is_well_typed(module, func, inst) {
                let types: Vec<Type> = func[inst].args.iter().map(|&arg| func.ty(arg)).collect();
                return fail(
                    block,
                    format!("{op:?} cannot make {} of {types:?}", func.ty(inst)),
                );
            }
            if std::mem::replace(&mut defined[inst.index()], true) {
                return fail(block, format!("v{} is defined twice", inst.0));
            }
            func.results(inst)
                .for_each(|result| defined[result.index()] = true);
        }
        if let Some(value) = data
            .exit
            .uses()
            .find(|&value| !is_available(&defined, value))
        {
            return fail(
                block,
                format!("the exit uses v{} before its definition", value.0),
            );
        }
        let operands_fit = match &data.exit {
            Exit::Branch(condition, _) => func.ty(*condition) == Type::Bool,
            Exit::Return(values) => has_types(func, values, signature.result_types()),
            _ => true,
        };
        let edges_fit = data.exit.edges().iter().all(|edge| {
            let params = func[edge.to].params.iter().map(|&param| func.ty(param));
            edge.to != Function::ENTRY && has_types(func, &edge.args, params)
        });
        if !operands_fit || !edges_fit {
            return fail(block, "the exit's values have the wrong types".into());
        }
    }
    Ok(())
}

fn has_types(func: &Function, values: &[Value], types: impl Iterator<Item = Type>) -> bool {
    values.iter().map(|&value| func.ty(value)).eq(types)
}

fn is_well_typed(module: &Module, func: &Function, inst: Value) -> bool {
    let (op, ty, args) = (func[inst].op, func.ty(inst), &func[inst].args[..]);
    let types: smallvec::SmallVec<[Type; 4]> = args.iter().map(|&arg| func.ty(arg)).collect();
    let fits = |signature: &Signature, args: &[Value]| {
        has_types(func, args, signature.param_types())
            && func
                .results(inst)
                .map(|result| func.ty(result))
                .eq(signature.result_types())
    };
    match (op, &types[..]) {
        (Op::Unary(_), &[a]) => a == ty && ty.space().is_none(),
        (Op::Binary(op, _), &[a, b]) => {
            let kind_fits = if op.is_float() {
                ty.is_float()
            } else {
                ty.is_int()
            };
            kind_fits && a == ty && b == if op.is_shift() { Type::I32 } else { ty }
        }
        (Op::Fma, &[a, b, c]) => ty.is_float() && [a, b, c] == [ty; 3],
        (Op::Compare(_), &[a, b]) => ty == Type::Bool && a == b && a != Type::Bool,
        (Op::Cast(op), &[from]) => is_valid_cast(op, from, ty),
        (Op::Select, &[Type::Bool, a, b]) => a == ty && b == ty,
        (Op::Concat, &[a, b]) => ty.is_int() && a.is_int() && a == b && ty.bits() == 2 * a.bits(),
        (Op::Extract(bit), &[from]) => {
            let inside = ty != from && u32::from(bit) + ty.bits() <= from.bits();
            ty.is_int() && ty != Type::Bool && from.is_int() && inside
        }
        (Op::PtrAdd, &[Type::Ptr(space), bytes]) => {
            ty == Type::Ptr(space) && bytes == space.offset_type()
        }
        (Op::Restrict, &[pointer]) => ty == Type::PTR && pointer == ty,
        (Op::Load(access), [Type::Ptr(_)]) => {
            u64::from(access.align) >= ty.bytes() * u64::from(func[inst].results)
        }
        (Op::Store(access), [Type::Ptr(_), values @ ..]) => {
            u64::from(access.align) >= values.iter().map(|ty| ty.bytes()).sum()
        }
        (Op::Atomic(..), [Type::Ptr(_), operands @ ..]) => operands.iter().all(|&a| a == ty),
        (Op::MemCopy { .. }, [Type::Ptr(_), Type::Ptr(_), Type::I64])
        | (Op::MemSet { .. }, [Type::Ptr(_), Type::I8, Type::I64])
        | (Op::Expect, [Type::PTR, Type::PTR])
        | (Op::Forget, [Type::Ptr(_)])
        | (Op::Fence(..) | Op::Trap, [])
        | (Op::Builtin(_) | Op::Asm { .. } | Op::Opaque { .. }, _) => true,
        (Op::Call(callee), _) => fits(&module.function(callee).signature, args),
        (Op::CallIndirect(id), [Type::PTR, ..]) => fits(&module.signatures[id.index()], &args[1..]),
        _ => false,
    }
}

fn is_valid_cast(op: CastOp, from: Type, to: Type) -> bool {
    match op {
        CastOp::ZeroExtend | CastOp::SignExtend => {
            from.is_int() && to.is_int() && from.bits() < to.bits()
        }
        CastOp::Bits => from.bits() == to.bits() && from.is_int() != to.is_int(),
        CastOp::Float => from.is_float() && to.is_float() && from.bits() != to.bits(),
        CastOp::FloatToSigned | CastOp::FloatToUnsigned => from.is_float() && to.is_int(),
        CastOp::SignedToFloat | CastOp::UnsignedToFloat => from.is_int() && to.is_float(),
        CastOp::Space => {
            from.space().is_some()
                && to.space().is_some()
                && (from == Type::PTR) != (to == Type::PTR)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Abi, BinaryOp, Builder, Condition};

    /// Verifies `int f(int x)`, of which `build` makes the blocks and gives the result.
    fn verdict(build: impl FnOnce(&mut Builder, Value) -> Value) -> Result<(), String> {
        let signature = Signature {
            params: vec![Abi::scalar(Type::I32)],
            result: Some(Abi::scalar(Type::I32)),
        };
        let mut builder = Builder::new(Function::new([Type::I32]));
        let x = builder.func.params()[0];
        let result = build(&mut builder, x);
        builder.func[builder.block].exit = Exit::Return(smallvec::smallvec![result]);
        builder.func.sort_blocks();
        verify(&Module::default(), &signature, &builder.func).map_err(|error| error.0)
    }

    #[test]
    fn operands_must_agree_in_type() {
        assert_eq!(verdict(|b, x| b.binary(BinaryOp::Add, x, x)), Ok(()));
        let mixed = verdict(|b, x| {
            let wide = b.constant(Type::I64, 1);
            b.binary(BinaryOp::Add, x, wide)
        });
        assert!(mixed.unwrap_err().contains("cannot make i32 of [I32, I64]"));
    }

    #[test]
    fn a_value_from_one_arm_is_not_available_after_the_join() {
        let escaped = verdict(|b, x| {
            let [arm, join] = [(); 2].map(|()| b.func.add_block());
            let is_zero = b.compare_const(Condition::EQ, x, 0);
            b.branch(is_zero, arm, join);
            b.block = arm;
            let doubled = b.binary(BinaryOp::Add, x, x);
            b.jump(join, &[]);
            b.block = join;
            doubled
        });
        assert!(escaped.unwrap_err().contains("before its definition"));
    }

    #[test]
    fn an_edge_must_bring_its_arguments() {
        let forgotten = verdict(|b, _| {
            let next = b.func.add_block();
            b.jump(next, &[]);
            b.block = next;
            b.func.add_param(next, Type::I32)
        });
        assert!(forgotten.unwrap_err().contains("wrong types"));
    }
}
