//! Base subobjects and virtual tables.
//!
//! Where a virtual base lies depends on the complete object. Most code reads that from the object's
//! table. A constructor or destructor of a class with virtual bases is instead lowered once for each
//! place that its object has in a complete one, so it knows all offsets and which tables to store.

use warplens_ir::{Access, BinaryOp, Condition, Space, Type, Value};
use warplens_sema::hir::{
    self, Addressed, Expr, ExprKind, LocalId, Stmt, StmtKind, Subobject, TypeKind,
};

use super::place::Place;
use super::{Lowered, Lowerer};

impl<'a> Lowerer<'_, 'a> {
    /// What a place is within its complete object, if that is known here.
    fn subobject(&self, place: &Expr) -> Option<Subobject> {
        let TypeKind::Record(record) = self.program.kind(place.ty) else {
            return None;
        };
        match place.kind {
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Field(..) => {
                Some(Subobject::whole(record))
            }
            ExprKind::Base(object, index) => {
                let object = self.subobject(object)?;
                Some(object.base(
                    self.program,
                    &self.program[object.record].bases[index as usize],
                ))
            }
            ExprKind::Deref(Expr {
                kind:
                    ExprKind::Load(Expr {
                        kind: ExprKind::Local(LocalId(0)),
                        ..
                    }),
                ..
            }) => self.own_object,
            _ => None,
        }
    }

    pub(super) fn base(&mut self, object: &'a Expr<'a>, index: u32) -> Lowered<Place> {
        let place = self.place(object)?;
        self.layout(object.ty)?;
        let base = &self.record(object.ty)?.bases[index as usize];
        let Some(entry) = base.table_entry else {
            return Ok(self.offset(place, base.offset));
        };
        let distance = match self.subobject(object) {
            Some(known) => {
                let distance = known
                    .base(self.program, base)
                    .offset
                    .wrapping_sub(known.offset);
                self.b.constant(Type::I64, distance)
            }
            None => {
                self.check_own_tables()?;
                let table = self.b.load(Type::PTR, place.pointer, place.access);
                let entry = self
                    .b
                    .offset(table, (8 + 8 * u64::from(entry)).wrapping_neg());
                self.b.load(Type::I64, entry, Access::aligned(8))
            }
        };
        let align = self.program[base.record].layout_as_base.align;
        Ok(Place::new(
            self.b.ptr_add(place.pointer, distance),
            align.min(place.access.align.into()),
        ))
    }

    /// The offsets in our tables do not stand where nvcc's do, and another unit may be nvcc's.
    fn check_own_tables(&self) -> Lowered<()> {
        match self.unit.options.relocatable {
            true => Err("objects with virtual bases are not supported with `-rdc`".into()),
            false => Ok(()),
        }
    }

    /// Whether this part of the current object is a virtual base, which a more derived class looks after.
    fn is_left_to_derived(&self, part: &Expr) -> bool {
        matches!(part.kind, ExprKind::Base(_, index) if self.own_object.is_some_and(|own| {
            !own.is_whole() && self.program[own.record].bases[index as usize].is_virtual()
        }))
    }

    /// A constructor's initialisation of a base or member, or of the whole by another constructor.
    pub(super) fn initialize_part(
        &mut self,
        part: &'a Expr<'a>,
        value: &'a Expr<'a>,
    ) -> Lowered<()> {
        if self.is_left_to_derived(part) {
            return Ok(());
        }
        let place = self.place(part)?;
        let Some(object) = self.subobject(part).filter(|it| !it.is_whole()) else {
            return self.initialize(place, value);
        };
        // A virtual base may lie in the rest of its size, and is built already.
        let size = self.program[object.record].layout_as_base.size;
        if let ExprKind::Construct { zeroed: true, .. } | ExprKind::Aggregate { zeroed: true, .. } =
            value.kind
        {
            self.clear_start(place, value.ty, size)?;
        }
        self.within(hir::Node::Expr(value), |this| match value.kind {
            ExprKind::Construct {
                constructor, args, ..
            } => this.construct(place, Some(object), constructor, args),
            ExprKind::Aggregate { parts, .. } => this.aggregate(place, value.ty, parts, false),
            _ => this.initialize(place, value),
        })
    }

    /// One statement of a destructor's epilogue.
    pub(super) fn destroy_part(&mut self, stmt: &'a Stmt<'a>) -> Lowered<()> {
        let StmtKind::Expr(&Expr {
            kind:
                ExprKind::Destroy(
                    part @ Expr {
                        kind: ExprKind::Base(..),
                        ..
                    },
                ),
            ..
        }) = stmt.kind
        else {
            return self.statement(stmt);
        };
        match self.destructor(part.ty) {
            Some(destructor) if !self.is_left_to_derived(part) => {
                let place = self.place(part)?;
                self.construct(place, self.subobject(part), destructor, &[])
            }
            _ => Ok(()),
        }
    }

    pub(super) fn set_vtables(
        &mut self,
        object: &'a Expr<'a>,
        record: hir::RecordId,
    ) -> Lowered<()> {
        let own = self.subobject(object).unwrap_or(Subobject::whole(record));
        let place = self.place(object)?;
        for (table, index) in self.program[own.complete].vtables.iter().zip(0..) {
            if table.set_by != own {
                continue;
            }
            if !table.base_offsets.is_empty() {
                self.check_own_tables()?;
            }
            let start = self.symbol(Addressed::Vtable(own.complete, index))?.pointer;
            let slots = self.b.offset(start, 8 * table.base_offsets.len() as u64);
            let field = self.offset(place, table.offset.wrapping_sub(own.offset));
            let field = self.change_space(field.pointer, Space::Generic);
            self.b.store(field, slots, Access::aligned(8));
        }
        Ok(())
    }

    /// The function behind the first word of a pointer to a member function. That of a virtual one is
    /// its slot's offset plus 1 (the Itanium C++ ABI, section 2.3).
    pub(super) fn method(&mut self, entry: &'a Expr<'a>, this: &'a Expr<'a>) -> Lowered<Value> {
        let (entry, this) = (self.single(entry)?, self.single(this)?);
        let bits = self.b.bits_of(entry);
        let low = self.b.binary_const(BinaryOp::And, bits, 1);
        let is_virtual = self.b.compare_const(Condition::EQ, low, 1);
        let [in_table, direct, after] = self.new_blocks();
        self.branch(is_virtual, in_table, direct);
        self.b.block = in_table;
        let table = self.b.load(Type::PTR, this, Access::aligned(8));
        let offset = self.b.binary_const(BinaryOp::Sub, bits, 1);
        let slot = self.b.ptr_add(table, offset);
        let function = self.b.load(Type::PTR, slot, Access::aligned(8));
        self.jump(after, &[function]);
        self.b.block = direct;
        self.jump(after, &[entry]);
        self.b.block = after;
        Ok(self.b.func.add_param(after, Type::PTR))
    }
}
