//! Virtual functions: the slots of a class's tables, and the thunks that fill some of them.

use crate::function::{Head, Implementation, filing_name};
use crate::prelude::*;

#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// Where the object holds its address. The first table's is at 0.
    offset: u64,
    slots: Vec<Slot>,
}

#[derive(Debug, Clone, Copy)]
struct Slot {
    decl: DeclId,
    /// Where the class of `decl` lies in the whole object.
    this_offset: u64,
    /// The second slot of a destructor, which also frees the object.
    frees: bool,
}

impl<'a> Sema<'a> {
    pub fn build_tables(&mut self, record: RecordId) -> Res<()> {
        if !self[record].traits.is_polymorphic {
            return Ok(());
        }
        self.declare_implicit_members(record)?;
        let mut tables = Vec::new();
        for base in self.program[record].bases {
            for table in &self[base.record].tables {
                let slots = table.slots.iter().map(|slot| Slot {
                    this_offset: slot.this_offset + base.offset,
                    ..*slot
                });
                tables.push(Table {
                    offset: table.offset + base.offset,
                    slots: slots.collect(),
                });
            }
        }
        if tables.is_empty() {
            tables.push(Table {
                offset: 0,
                slots: Vec::new(),
            });
        }
        for decl in self[record].methods.clone() {
            let head = self[decl].head;
            if !head.takes_this() || head.template.is_some() {
                continue;
            }
            let mut is_virtual = head.specifiers.is_virtual;
            for slot in tables.iter_mut().flat_map(|table| &mut table.slots) {
                if self.overrides(record, decl, slot.decl)? {
                    (slot.decl, slot.this_offset, is_virtual) = (decl, 0, true);
                }
            }
            if is_virtual && !tables[0].slots.iter().any(|slot| slot.decl == decl) {
                tables[0].slots.push(Slot {
                    decl,
                    this_offset: 0,
                    frees: false,
                });
                if head.kind == FunctionKind::Destructor {
                    tables[0].slots.push(Slot {
                        decl,
                        this_offset: 0,
                        frees: true,
                    });
                }
            }
        }
        self[record].tables = tables;
        Ok(())
    }

    fn overrides(&mut self, record: RecordId, decl: DeclId, base: DeclId) -> Res<bool> {
        let (ours, theirs) = (self[decl].head, self[base].head);
        if filing_name(ours) != filing_name(theirs)
            || ours.this_qualifiers() != theirs.this_qualifiers()
            || ours.syntax.params.len() != theirs.syntax.params.len()
        {
            return Ok(false);
        }
        let (ours, theirs) = (self.signature(decl)?, self.signature(base)?);
        if !self.same_params(ours, theirs) {
            return Ok(false);
        }
        let class = |s: &Self, ty| {
            s.pointee(ty)
                .or(s.referent(ty))
                .and_then(|class| s.record_of(class))
        };
        if let (Some(derived), Some(base)) = (class(self, ours.result), class(self, theirs.result))
            && self
                .base_path(derived, base)
                .is_none_or(|path| path.iter().any(|&index| index > 0))
        {
            self[record].unknown_tables = Some(self.unsupported(
                self[decl].head.span,
                "covariant results that move the pointer",
            ));
        }
        Ok(true)
    }

    /// The slot that a call of this member goes through, if it is virtual.
    pub fn virtual_slot(&self, function: FunctionId) -> Option<u32> {
        let Owner::Record(record) = self.program[function].owner else {
            return None;
        };
        let slots = &self[record].tables.first()?.slots;
        slots
            .iter()
            .position(|slot| slot.decl == self[function].decl)
            .map(|index| index as u32)
    }

    pub fn is_abstract(&self, record: RecordId) -> bool {
        let mut heads = self[record]
            .tables
            .iter()
            .flat_map(|table| &table.slots)
            .map(|slot| self[slot.decl].head);
        let all = heads.clone();
        // Through a virtual base, an override on one path serves the others.
        let is_overridden = |pure: &Head| {
            self[record].has_virtual_base
                && all.clone().any(|head| {
                    head.name == pure.name && !matches!(head.implementation, Implementation::Pure)
                })
        };
        heads
            .any(|head| matches!(head.implementation, Implementation::Pure) && !is_overridden(head))
    }

    /// Fills the class's tables, and notes that the current code uses every function in them.
    pub fn use_tables(&mut self, record: RecordId, span: Span) -> Res<()> {
        let slots: Vec<_> = self[record]
            .tables
            .iter()
            .flat_map(|table| &table.slots)
            .map(|slot| slot.decl)
            .collect();
        for decl in slots {
            let function = self.function_of(decl)?;
            if self.frame.is_host || self.program[function].space == ExecutionSpace::Host {
                self.program[function]
                    .first_use
                    .get_or_insert((span, self.frame.function));
                self.frame.effects.host_virtuals.push(function);
            }
        }
        if self.frame.is_host {
            return Ok(());
        }
        self[record].unknown_tables.map_or(Ok(()), Err)?;
        if self.program[record].vtables.is_empty() {
            let mut vtables = Vec::new();
            for table in self[record].tables.clone() {
                let slots = table
                    .slots
                    .iter()
                    .map(|&slot| self.slot_function(record, slot, table.offset));
                let slots = slots.collect::<Res<Vec<_>>>()?;
                vtables.push(Vtable {
                    offset: table.offset,
                    slots: self.slice(&slots),
                });
            }
            self.program[record].vtables = self.slice(&vtables);
        }
        let functions = self.program[record]
            .vtables
            .iter()
            .flat_map(|table| table.slots)
            .flatten();
        functions
            .into_iter()
            .try_for_each(|&function| self.use_function(function, span))
    }

    fn slot_function(
        &mut self,
        record: RecordId,
        slot: Slot,
        table_offset: u64,
    ) -> Res<Option<FunctionId>> {
        let target = self.function_of(slot.decl)?;
        let head = self[slot.decl].head;
        if matches!(
            head.implementation,
            Implementation::Pure | Implementation::Deleted
        ) || self.program[target].space == ExecutionSpace::Host
        {
            return Ok(None);
        }
        if slot.this_offset == table_offset && !slot.frees {
            return Ok(Some(target));
        }
        let shift = i128::from(slot.this_offset) - i128::from(table_offset);
        let span = head.span;
        let thunk = self.forwarding_function(
            Head {
                kind: FunctionKind::Thunk,
                owner: Owner::Record(record),
                ..*head
            },
            target,
            |s| {
                let this = s.this_pointer(span)?;
                let bytes = s.pointer_to(Type::CHAR);
                let moved = s.value(
                    ExprKind::Offset(
                        s.convert_scalar(this, bytes),
                        s.int(shift, Type::LONG, span),
                    ),
                    bytes,
                    span,
                );
                let moved = s.convert_scalar(moved, this.ty);
                Ok((
                    moved,
                    slot.frees
                        .then(|| {
                            s.deallocate(
                                moved,
                                s.record_type(record),
                                "operatordelete",
                                false,
                                span,
                            )
                        })
                        .transpose()?,
                ))
            },
        );
        thunk.map(Some)
    }
}
