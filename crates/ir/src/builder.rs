//! Appends instructions to a block.

use crate::{
    Access, Args, BinaryOp, Block, CastOp, Condition, Edge, Exit, Function, Loc, Op, Type, UnaryOp,
    Value, constant,
};

/// Builds at the end of one block of a function. Integer operations on constants fold at once.
pub struct Builder {
    pub func: Function,
    pub block: Block,
    pub loc: Loc,
}

impl Builder {
    pub fn new(func: Function) -> Self {
        Self {
            func,
            block: Function::ENTRY,
            loc: Loc::default(),
        }
    }

    /// Runs `edit` with a builder for `func`.
    pub fn edit<T>(func: &mut Function, edit: impl FnOnce(&mut Builder) -> T) -> T {
        let mut builder = Builder::new(std::mem::take(func));
        let result = edit(&mut builder);
        *func = builder.func;
        result
    }

    /// Rebuilds every block. `visit` places each instruction again, or whatever replaces it, and
    /// may go on in a new block.
    pub fn rewrite(&mut self, mut visit: impl FnMut(&mut Self, Value)) {
        for block in self.func.block_ids() {
            self.block = block;
            let exit = std::mem::take(&mut self.func[block].exit);
            for inst in std::mem::take(&mut self.func[block].insts) {
                self.func.resolve_args(inst);
                self.loc = self.func[inst].loc;
                visit(self, inst);
            }
            self.func[self.block].exit = exit;
            self.func.resolve_exit(self.block);
        }
    }

    pub fn ty(&self, value: Value) -> Type {
        self.func.ty(value)
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.func.constant(ty, bits)
    }

    pub fn float(&mut self, ty: Type, value: f64) -> Value {
        self.constant(ty, constant::float_bits(ty, value))
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.func.intern(Op::Undef, ty)
    }

    pub fn push(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        // Floats are left to the passes, which know whether denormals are flushed.
        if let Some(bits) = constant::fold(&self.func, op, ty, args, true) {
            return self.constant(ty, bits);
        }
        let inst = self.func.create(op, ty, args, self.loc);
        self.place(inst);
        inst
    }

    /// Appends an instruction and gives all its results.
    pub fn push_multi(&mut self, op: Op, types: &[Type], args: &[Value]) -> Args {
        let inst = self.func.create_multi(op, types, args, self.loc);
        self.place(inst);
        self.func.results(inst).collect()
    }

    /// Appends an instruction that already exists.
    pub fn place(&mut self, inst: Value) {
        self.func[self.block].insts.push(inst);
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value) -> Value {
        self.push(Op::Unary(op), self.ty(value), &[value])
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.push(Op::binary(op), self.ty(left), &[left, right])
    }

    pub fn binary_const(&mut self, op: BinaryOp, left: Value, right: u64) -> Value {
        let ty = if op.is_shift() {
            Type::I32
        } else {
            self.ty(left)
        };
        let right = self.constant(ty, right);
        self.binary(op, left, right)
    }

    pub fn not(&mut self, value: Value) -> Value {
        self.binary_const(BinaryOp::Xor, value, u64::MAX)
    }

    pub fn negate(&mut self, value: Value) -> Value {
        let ty = self.ty(value);
        if ty.is_float() {
            return self.unary(UnaryOp::FNeg, value);
        }
        let zero = self.constant(ty, 0);
        self.binary(BinaryOp::Sub, zero, value)
    }

    pub fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
        self.push(Op::Compare(condition), Type::Bool, &[left, right])
    }

    pub fn compare_const(&mut self, condition: Condition, left: Value, right: u64) -> Value {
        let right = self.constant(self.ty(left), right);
        self.compare(condition, left, right)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.push(
            Op::Select,
            self.ty(if_true),
            &[condition, if_true, if_false],
        )
    }

    /// Converts `value`, unless it has the type already.
    pub fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Value {
        if self.ty(value) == to {
            value
        } else {
            self.push(Op::Cast(op), to, &[value])
        }
    }

    /// Truncates or extends an integer.
    pub fn resize(&mut self, value: Value, to: Type, signed: bool) -> Value {
        if to.bits() < self.ty(value).bits() {
            return self.extract(value, 0, to);
        }
        self.cast(
            if signed {
                CastOp::SignExtend
            } else {
                CastOp::ZeroExtend
            },
            value,
            to,
        )
    }

    pub fn extract(&mut self, value: Value, bit: u32, to: Type) -> Value {
        if self.ty(value) == to {
            value
        } else {
            self.push(Op::Extract(bit as u8), to, &[value])
        }
    }

    pub fn concat(&mut self, low: Value, high: Value) -> Value {
        self.push(
            Op::Concat,
            Type::int(2 * self.ty(low).bytes()),
            &[low, high],
        )
    }

    /// The value of type `to` that has the same bytes in memory.
    pub fn reinterpret(&mut self, value: Value, to: Type) -> Value {
        match (self.ty(value), to) {
            (from, to) if from == to => value,
            (Type::Bool, _) => self.cast(CastOp::ZeroExtend, value, to),
            (_, Type::Bool) => self.compare_const(Condition::NE, value, 0),
            _ => {
                let bits = self.cast(CastOp::Bits, value, to.as_int());
                self.cast(CastOp::Bits, bits, to)
            }
        }
    }

    /// The integer that fills the same bytes as `value`.
    pub fn bits_of(&mut self, value: Value) -> Value {
        self.reinterpret(value, self.ty(value).as_int())
    }

    /// Adds a signed number of bytes of any integer type.
    pub fn ptr_add(&mut self, pointer: Value, bytes: Value) -> Value {
        let ty = self.ty(pointer);
        let bytes = self.resize(bytes, ty.as_int(), true);
        if self.func.as_const(bytes) == Some(0) {
            return pointer;
        }
        self.push(Op::PtrAdd, ty, &[pointer, bytes])
    }

    pub fn offset(&mut self, pointer: Value, bytes: u64) -> Value {
        if bytes == 0 {
            return pointer;
        }
        let (base, known) = self.func.split_offset(pointer);
        let bytes = self.constant(Type::I64, bytes.wrapping_add(known as u64));
        self.ptr_add(base, bytes)
    }

    /// Loads a value, in parts if `access` has less than its natural alignment.
    pub fn load(&mut self, ty: Type, pointer: Value, access: Access) -> Value {
        if u64::from(access.align) >= ty.bytes() {
            return self.push(Op::Load(access), ty, &[pointer]);
        }
        let half = Type::int(ty.bytes() / 2);
        let low = self.load(half, pointer, access);
        let upper = self.offset(pointer, half.bytes());
        let high = self.load(half, upper, access);
        let whole = self.concat(low, high);
        self.reinterpret(whole, ty)
    }

    /// Stores a value, in parts if `access` has less than its natural alignment.
    pub fn store(&mut self, pointer: Value, value: Value, access: Access) {
        if u64::from(access.align) >= self.ty(value).bytes() {
            self.push(Op::Store(access), Type::Void, &[pointer, value]);
            return;
        }
        let [low, high] = self.halves(value);
        self.store(pointer, low, access);
        let upper = self.offset(pointer, self.ty(low).bytes());
        self.store(upper, high, access);
    }

    /// The low and high half of a value's bytes.
    pub fn halves(&mut self, value: Value) -> [Value; 2] {
        let whole = self.bits_of(value);
        let half = Type::int(self.ty(whole).bytes() / 2);
        [
            self.extract(whole, 0, half),
            self.extract(whole, half.bits(), half),
        ]
    }

    pub fn jump(&mut self, to: Block, args: &[Value]) {
        self.func[self.block].exit = Exit::Jump(Edge {
            to,
            args: Args::from_slice(args),
        });
    }

    pub fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        self.func[self.block].exit = match self.func.as_const(condition) {
            Some(0) => Exit::Jump(Edge::to(if_false)),
            Some(_) => Exit::Jump(Edge::to(if_true)),
            None => Exit::Branch(condition, [Edge::to(if_true), Edge::to(if_false)]),
        };
    }

    /// Builds `for (index = 0; index < count; index++) body(index)`, where `count` is unsigned.
    pub fn counted_loop(&mut self, count: Value, body: impl FnOnce(&mut Self, Value)) {
        let counted = self.begin_loop(count);
        body(self, counted.index);
        self.end_loop(counted);
    }

    /// The first half of [`Self::counted_loop`].
    pub fn begin_loop(&mut self, count: Value) -> CountedLoop {
        let ty = self.ty(count);
        let [head, body, after] = [(); 3].map(|()| self.func.add_block());
        let index = self.func.add_param(head, ty);
        let zero = self.constant(ty, 0);
        self.jump(head, &[zero]);
        self.block = head;
        let more = self.compare(Condition::LT, index, count);
        self.branch(more, body, after);
        self.block = body;
        CountedLoop { index, head, after }
    }

    pub fn end_loop(&mut self, counted: CountedLoop) {
        let next = self.binary_const(BinaryOp::Add, counted.index, 1);
        self.jump(counted.head, &[next]);
        self.block = counted.after;
    }
}

/// A loop whose body is being built.
pub struct CountedLoop {
    pub index: Value,
    head: Block,
    after: Block,
}
