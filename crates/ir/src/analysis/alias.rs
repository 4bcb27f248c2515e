//! Whether two memory accesses may touch the same bytes.

use crate::{Abi, CastOp, Function, Module, Op, Signature, Space, Symbol, Value};

/// How far a pointer is followed back to the object that it points into.
const MAX_STEPS: usize = 12;

/// The object that a pointer is derived from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Object {
    Slot(u32),
    Variable(Symbol),
    Restricted(Value),
    Argument,
    Unknown,
}

/// The bytes that a load or store touches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Location {
    pub base: Value,
    pub offset: i64,
    pub size: u64,
    space: Space,
    object: Object,
}

impl Location {
    pub fn may_overlap(&self, other: &Location) -> bool {
        if self.base == other.base {
            let distance = other.offset.wrapping_sub(self.offset);
            return distance < self.size as i64 && distance > -(other.size as i64);
        }
        let is_window = |space| matches!(space, Space::Generic | Space::Cluster | Space::Other(_));
        if self.space != other.space && !is_window(self.space) && !is_window(other.space) {
            return false;
        }
        match (self.object, other.object) {
            (Object::Unknown, _)
            | (_, Object::Unknown)
            | (Object::Argument, Object::Variable(_))
            | (Object::Variable(_), Object::Argument) => true,
            (a, b) => a == b,
        }
    }
}

pub(crate) struct Aliasing<'a> {
    module: &'a Module,
    /// The function's parameters in ascending order, each with whether it is `restrict`.
    arguments: Vec<(Value, bool)>,
}

impl<'a> Aliasing<'a> {
    pub fn new(module: &'a Module, signature: &Signature, func: &Function) -> Self {
        let restricts = signature.params.iter().flat_map(|abi| {
            let alone = matches!(
                abi,
                Abi::Scalar { restrict: true, .. } | Abi::InMemory { .. }
            );
            abi.types().map(move |_| alone)
        });
        Self {
            module,
            arguments: func.params().iter().copied().zip(restricts).collect(),
        }
    }

    /// What a plain load or store touches.
    pub fn accessed_by(&self, func: &Function, inst: Value) -> Location {
        let args = &func[inst].args;
        let size = match func[inst].op {
            Op::Store(_) => args[1..].iter().map(|&value| func.ty(value).bytes()).sum(),
            _ => func.ty(inst).bytes() * u64::from(func[inst].results),
        };
        self.locate(func, args[0], size)
    }

    pub fn locate(&self, func: &Function, pointer: Value, size: u64) -> Location {
        let (base, offset) = func.split_offset(pointer);
        let space = func.ty(base).space().unwrap_or(Space::Generic);
        Location {
            base,
            offset,
            size,
            space,
            object: self.object(func, base),
        }
    }

    fn object(&self, func: &Function, mut pointer: Value) -> Object {
        for _ in 0..MAX_STEPS {
            match func[pointer].op {
                Op::PtrAdd | Op::Restrict | Op::Cast(CastOp::Space) => {
                    pointer = func[pointer].args[0]
                }
                Op::Slot(index) => return Object::Slot(index),
                // All dynamic shared arrays start at the same address.
                Op::Address(Symbol::Global(id)) if self.module.global(id).size > 0 => {
                    return Object::Variable(Symbol::Global(id));
                }
                _ => break,
            }
        }
        match self
            .arguments
            .binary_search_by_key(&pointer, |&(value, _)| value)
        {
            Ok(index) if self.arguments[index].1 => Object::Restricted(pointer),
            Ok(_) => Object::Argument,
            Err(_) => Object::Unknown,
        }
    }
}
