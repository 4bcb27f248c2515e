//! Virtual functions: the slots of a class's tables, and the thunks that fill some of them.

use crate::class::virtual_bases::Location;
use crate::function::{Head, Implementation, filing_name};
use crate::prelude::*;

#[derive(Debug, Clone)]
pub(crate) struct Table {
    /// Where the object holds its address. The first table's is at the start.
    at: Location,
    /// The most derived class that lies there.
    class: RecordId,
    slots: Vec<Slot>,
}

#[derive(Debug, Clone, Copy)]
struct Slot {
    /// The final overrider, and where its class lies.
    decl: DeclId,
    this: Location,
    /// The function that the slot was made for, and where its class lies.
    origin: (DeclId, Location),
    /// The second slot of a destructor, which also frees the object.
    frees: bool,
}

pub(crate) struct Overrider {
    pub function: FunctionId,
    /// What to add to `this`.
    pub shift: i64,
    pub frees: bool,
}

impl Table {
    fn within(&self, base: &Base) -> Self {
        let slots = self.slots.iter().map(|slot| Slot {
            this: slot.this.within(base),
            origin: (slot.origin.0, slot.origin.1.within(base)),
            ..*slot
        });
        Table {
            at: self.at.within(base),
            class: self.class,
            slots: slots.collect(),
        }
    }
}

impl<'a> Sema<'a> {
    pub fn build_tables(&mut self, record: RecordId, primary: Option<usize>) -> Res<()> {
        if !self.is_dynamic(record) {
            return Ok(());
        }
        self.declare_implicit_members(record)?;
        let bases = self.program[record].bases;
        let extended = primary.and_then(|index| {
            let base = &bases[index];
            Some(self[base.record].tables.first()?.within(base).slots)
        });
        let mut tables = vec![Table {
            at: Location::default(),
            class: record,
            slots: extended.unwrap_or_default(),
        }];
        for (index, base) in bases[..self[record].bases.len()].iter().enumerate() {
            // A virtual primary base lies elsewhere in some derived classes, so it keeps its table.
            let skipped = usize::from(Some(index) == primary && !base.is_virtual());
            let inherited = self[base.record].tables.iter().skip(skipped);
            tables.extend(inherited.map(|table| table.within(base)));
        }
        for decl in self[record].methods.clone() {
            let head = self[decl].head;
            if !head.takes_this() || head.template.is_some() {
                continue;
            }
            let mut is_virtual = head.specifiers.is_virtual;
            for slot in tables.iter_mut().flat_map(|table| &mut table.slots) {
                if self.overrides(decl, slot.decl)? {
                    (slot.decl, slot.this, is_virtual) = (decl, Location::default(), true);
                }
            }
            if is_virtual && !tables[0].slots.iter().any(|slot| slot.decl == decl) {
                let slot = |frees| Slot {
                    decl,
                    this: Location::default(),
                    origin: (decl, Location::default()),
                    frees,
                };
                tables[0].slots.push(slot(false));
                tables[0]
                    .slots
                    .extend((head.kind == FunctionKind::Destructor).then(|| slot(true)));
            }
        }
        if self[record].has_virtual_base {
            tables = self.merge_tables(&tables);
        }
        self[record].tables = tables.into();
        Ok(())
    }

    /// Each way to a virtual base has brought its tables. One of each stays, and an override on one way
    /// serves the others ([class.virtual]).
    fn merge_tables(&self, tables: &[Table]) -> Vec<Table> {
        let derives = |a: &Slot, b: &Slot| match (self[a.decl].head.owner, self[b.decl].head.owner)
        {
            (Owner::Record(a), Owner::Record(b)) => a != b && self.base_path(a, b).is_some(),
            _ => false,
        };
        let mut merged: Vec<Table> = Vec::new();
        for table in tables {
            if merged.iter().any(|known| known.at == table.at) {
                continue;
            }
            let mut table = table.clone();
            for slot in table
                .slots
                .iter_mut()
                .filter(|it| it.origin.1.root.is_some())
            {
                for rival in tables.iter().flat_map(|table| &table.slots) {
                    if rival.origin == slot.origin && derives(rival, slot) {
                        (slot.decl, slot.this) = (rival.decl, rival.this);
                    }
                }
            }
            merged.push(table);
        }
        merged
    }

    fn overrides(&mut self, decl: DeclId, base: DeclId) -> Res<bool> {
        let (ours, theirs) = (self[decl].head, self[base].head);
        if filing_name(ours) != filing_name(theirs)
            || ours.this_qualifiers() != theirs.this_qualifiers()
            || ours.syntax.params.len() != theirs.syntax.params.len()
        {
            return Ok(false);
        }
        let (ours, theirs) = (self.signature(decl)?, self.signature(base)?);
        Ok(self.same_params(ours, theirs))
    }

    /// A slot's callers expect the result of the function that it was made for.
    fn check_covariant_result(&mut self, slot: Slot) -> Res<()> {
        let span = self[slot.decl].head.span;
        let mut class = |decl| {
            let result = self.signature(decl)?.result;
            let class = self.pointee(result).or(self.referent(result));
            Ok(class.and_then(|class| self.record_of(class)))
        };
        let (Some(mut derived), Some(base)) = (class(slot.decl)?, class(slot.origin.0)?) else {
            return Ok(());
        };
        if derived == base {
            return Ok(());
        }
        self.complete(derived, span)?;
        let stays = self.base_path(derived, base).is_some_and(|path| {
            path.iter().all(|&index| {
                let step = self.program[derived].bases[index as usize];
                derived = step.record;
                step.offset == 0 && !step.is_virtual()
            })
        });
        match stays {
            true => Ok(()),
            false => Err(self.unsupported(span, "covariant results that move the pointer")),
        }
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

    /// Where an object without virtual bases holds the address of each table.
    pub fn table_offsets(&self, record: RecordId) -> Small<u64> {
        self[record]
            .tables
            .iter()
            .map(|table| table.at.offset)
            .collect()
    }

    /// What a call through a slot of such an object does. Constant evaluation also runs host functions, which [`Record::vtables`] lacks.
    pub fn overrider(
        &mut self,
        record: RecordId,
        table: u32,
        slot: usize,
    ) -> Res<Option<Overrider>> {
        let table = &self[record].tables[table as usize];
        let (start, Some(&slot)) = (table.at.offset, table.slots.get(slot)) else {
            return Ok(None);
        };
        self.check_covariant_result(slot)?;
        let is_pure = matches!(self[slot.decl].head.implementation, Implementation::Pure);
        let function = self.function_of(slot.decl)?;
        Ok((!is_pure).then_some(Overrider {
            function,
            shift: slot.this.offset as i64 - start as i64,
            frees: slot.frees,
        }))
    }

    pub fn is_abstract(&self, record: RecordId) -> bool {
        let mut slots = self[record].tables.iter().flat_map(|table| &table.slots);
        slots.any(|slot| matches!(self[slot.decl].head.implementation, Implementation::Pure))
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
        if self.program[record].vtables.is_empty() {
            let mut objects = vec![Subobject::whole(record)];
            let mut vtables = Vec::new();
            let mut done = 0;
            while let Some(&object) = objects.get(done) {
                done += 1;
                self.fill_tables(object, &mut vtables)?;
                for base in self.program[object.record].bases {
                    let base = object.base(&self.program, base);
                    if self[base.record].has_virtual_base
                        && !self.is_abstract(record)
                        && !objects.contains(&base)
                    {
                        objects.push(base);
                    }
                }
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

    fn offset_in(&self, object: Subobject, location: Location) -> u64 {
        let root = (location.root).map_or(object, |it| object.virtual_base(&self.program, it));
        root.offset + location.offset
    }

    /// Adds the tables that the constructor of this object stores.
    fn fill_tables(&mut self, object: Subobject, vtables: &mut Vec<Vtable<'a>>) -> Res<()> {
        let tables = self[object.record].tables.clone();
        for table in &tables {
            let offset = self.offset_in(object, table.at);
            let is_extended = tables.iter().any(|other| {
                other.class != table.class
                    && self.offset_in(object, other.at) == offset
                    && self.base_path(other.class, table.class).is_some()
            });
            if is_extended {
                continue;
            }
            let shared = self[table.class].virtual_bases.iter();
            let base_offsets: Small<_> = (shared.flat_map(|it| &it.in_table_order))
                .map(|&base| object.virtual_base(&self.program, base).offset as i64 - offset as i64)
                .collect();
            let slots = (table.slots.iter()).map(|&slot| self.slot_function(object, slot, offset));
            let slots = slots.collect::<Res<Vec<_>>>()?;
            vtables.push(Vtable {
                offset,
                set_by: object,
                base_offsets: self.slice(&base_offsets),
                slots: self.slice(&slots),
            });
        }
        Ok(())
    }

    fn slot_function(
        &mut self,
        object: Subobject,
        slot: Slot,
        table_offset: u64,
    ) -> Res<Option<FunctionId>> {
        let (record, target) = (object.record, self.function_of(slot.decl)?);
        let head = self[slot.decl].head;
        if matches!(
            head.implementation,
            Implementation::Pure | Implementation::Deleted
        ) || self.program[target].space == ExecutionSpace::Host
        {
            return Ok(None);
        }
        self.check_covariant_result(slot)?;
        let shift = i128::from(self.offset_in(object, slot.this)) - i128::from(table_offset);
        if shift == 0 && !slot.frees {
            return Ok(Some(target));
        }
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
