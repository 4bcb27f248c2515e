//! Virtual bases: which ones a class has, in which orders, and where a complete object holds them.
//! The rules are those of the Itanium C++ ABI, section 2.4.

use crate::class::layout::{Builder, POINTER};
use crate::prelude::*;

/// Where a subobject lies, in a form that holds whatever derives from the class.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Location {
    /// The virtual base that it is a non-virtual part of. `None` for a part of the class itself.
    pub root: Option<RecordId>,
    pub offset: u64,
}

impl Location {
    /// The same subobject of `base`, as the class that derives from it sees it.
    pub fn within(self, base: &Base) -> Self {
        match (self.root, base.is_virtual()) {
            (Some(_), _) => self,
            (None, true) => Self {
                root: Some(base.record),
                ..self
            },
            (None, false) => Self {
                root: None,
                offset: self.offset + base.offset,
            },
        }
    }
}

/// Each list has every virtual base once, direct or not.
#[derive(Debug, Clone, Default)]
pub(crate) struct VirtualBases {
    /// The order in which they are placed.
    in_graph_order: Vec<RecordId>,
    /// The order in which they are initialised ([class.base.init]).
    in_construction_order: Vec<RecordId>,
    /// The order of their offsets in the class's table. That of its primary base is a prefix.
    pub in_table_order: Vec<RecordId>,
    /// Those that are the primary base of some subobject, each with the first such subobject.
    primaries: Vec<(RecordId, Location)>,
}

/// A virtual base that lies where a subobject does, because it is that one's primary base.
#[derive(Clone, Copy)]
pub(super) struct Primary {
    class: RecordId,
    at: Location,
    /// The index of the direct base that it comes with.
    through: Option<usize>,
}

fn add_new(list: &mut Vec<RecordId>, more: impl IntoIterator<Item = RecordId>) {
    for record in more {
        if !list.contains(&record) {
            list.push(record);
        }
    }
}

impl<'a> Sema<'a> {
    /// Whether its objects hold the address of a table.
    pub fn is_dynamic(&self, record: RecordId) -> bool {
        self[record].traits.is_polymorphic || self[record].has_virtual_base
    }

    /// The entries of [`Record::bases`] without their offsets, and the index of the primary one, whose
    /// table the class extends.
    pub(super) fn list_bases(&mut self, record: RecordId) -> (Vec<Base>, Option<usize>) {
        let direct = &self[record].bases;
        let entry = |record| Base {
            record,
            offset: 0,
            table_entry: None,
        };
        let mut bases: Vec<_> = direct.iter().map(|base| entry(base.record)).collect();
        let primary = direct
            .iter()
            .position(|base| !base.is_virtual && self.is_dynamic(base.record));
        if !self[record].has_virtual_base {
            return (bases, primary);
        }
        let (mut all, mut taken) = (VirtualBases::default(), Vec::new());
        for base in direct {
            let own = base.is_virtual.then_some(base.record);
            add_new(&mut all.in_graph_order, own);
            if let Some(inherited) = &self[base.record].virtual_bases {
                add_new(&mut all.in_graph_order, inherited.in_graph_order.clone());
                let earlier = inherited.in_construction_order.clone();
                add_new(&mut all.in_construction_order, earlier);
                taken.extend(inherited.primaries.iter().map(|&(primary, _)| primary));
            }
            add_new(&mut all.in_construction_order, own);
        }
        let mut indices = Vec::new();
        for &class in &all.in_graph_order {
            let index = (direct.iter()).position(|base| base.is_virtual && base.record == class);
            indices.push(index.unwrap_or(bases.len()));
            bases.extend(index.is_none().then(|| entry(class)));
        }
        // A nearly empty one is only the address of a table, which the class can share.
        let mut nearly_empty = indices.iter().copied().filter(|&index| {
            let class = bases[index].record;
            self.is_dynamic(class) && self.program[class].layout_as_base.size == POINTER.size
        });
        let primary = primary
            .or((nearly_empty.clone()).find(|&index| !taken.contains(&bases[index].record)))
            .or(nearly_empty.next());
        if let Some(inherited) =
            primary.and_then(|it| self[bases[it].record].virtual_bases.as_ref())
        {
            all.in_table_order.clone_from(&inherited.in_table_order);
        }
        add_new(&mut all.in_table_order, all.in_graph_order.clone());
        for (entry, &class) in (0..).zip(&all.in_table_order) {
            let index = indices.iter().find(|&&index| bases[index].record == class);
            index
                .into_iter()
                .for_each(|&index| bases[index].table_entry = Some(entry));
        }
        self[record].virtual_bases = Some(Box::new(all));
        (bases, primary)
    }

    /// Each goes to the first subobject that wants it. Its place counts the offsets that `bases` have so far.
    pub(super) fn virtual_primaries(
        &self,
        record: RecordId,
        bases: &[Base],
        primary: Option<usize>,
    ) -> Vec<Primary> {
        let own = primary.map(|index| bases[index]).filter(Base::is_virtual);
        let mut primaries = Vec::from_iter(own.map(|base| Primary {
            class: base.record,
            at: Location::default(),
            through: None,
        }));
        for (index, base) in bases[..self[record].bases.len()].iter().enumerate() {
            let inherited = self[base.record].virtual_bases.iter();
            for &(class, at) in inherited.flat_map(|it| &it.primaries) {
                if primaries.iter().all(|known| known.class != class) {
                    primaries.push(Primary {
                        class,
                        at: at.within(base),
                        through: Some(index),
                    });
                }
            }
        }
        primaries
    }

    /// The empty subobjects of the virtual bases that lie within the base with this index.
    pub(super) fn shared_empties(
        &self,
        primaries: &[Primary],
        bases: &[Base],
        index: usize,
    ) -> Vec<(RecordId, u64)> {
        let root = bases[index].is_virtual().then_some(bases[index].record);
        let within = primaries
            .iter()
            .filter(|it| it.at.root == root && (root.is_some() || it.through == Some(index)));
        let (mut pending, mut empties) = (
            Vec::from_iter(within.map(|it| (it.class, it.at.offset))),
            Vec::new(),
        );
        while let Some((class, start)) = pending.pop() {
            empties.extend(
                self.own_empties(class)
                    .iter()
                    .map(|&(empty, at)| (empty, start + at)),
            );
            let further = primaries.iter().filter(|it| it.at.root == Some(class));
            pending.extend(further.map(|it| (it.class, start + it.at.offset)));
        }
        empties
    }

    /// Places the virtual bases after the rest, but those that share a subobject's address.
    pub(super) fn lay_out_virtual_bases(
        &mut self,
        record: RecordId,
        (bases, primary): (&mut [Base], Option<usize>),
        builder: &mut Builder,
    ) -> Res<()> {
        let Some(all) = &self[record].virtual_bases else {
            return Ok(());
        };
        let order = all.in_graph_order.clone();
        let primaries = self.virtual_primaries(record, bases, primary);
        let shared_with = |class| Some(primaries.iter().find(|it| it.class == class)?.at);
        let mut placed = Vec::new();
        for class in order
            .into_iter()
            .filter(|&class| shared_with(class).is_none())
        {
            if let Some(index) = bases
                .iter()
                .position(|it| it.is_virtual() && it.record == class)
            {
                let shared = self.shared_empties(&primaries, bases, index);
                placed.push((class, self.place_base(bases[index], &shared, builder)?));
            }
        }
        for base in bases.iter_mut().filter(|base| base.is_virtual()) {
            let mut root = Some(base.record);
            while let Some(location) = root.and_then(shared_with) {
                (root, base.offset) = (location.root, base.offset + location.offset);
            }
            let holder = placed.iter().find(|&&(class, _)| Some(class) == root);
            base.offset += holder.map_or(0, |&(_, offset)| offset);
        }
        if let Some(all) = &mut self[record].virtual_bases {
            all.primaries = primaries.iter().map(|it| (it.class, it.at)).collect();
        }
        Ok(())
    }

    /// What a constructor of a complete object builds, in that order ([class.base.init]).
    pub fn constructed_parts(&self, record: RecordId) -> Vec<Part> {
        let mut parts = self.parts(record);
        let Some(all) = &self[record].virtual_bases else {
            return parts;
        };
        let bases = self.program[record].bases;
        parts.retain(
            |part| !matches!(*part, Part::Base(index) if bases[index as usize].is_virtual()),
        );
        // No complete object has an abstract class ([special]).
        if !self.is_abstract(record) {
            let shared = all.in_construction_order.iter().filter_map(|&class| {
                let is_it = |base: &Base| base.is_virtual() && base.record == class;
                Some(Part::Base(bases.iter().position(is_it)? as u32))
            });
            parts.splice(0..0, shared);
        }
        parts
    }

    /// Whether the way from a class to one of its bases leads through a virtual one.
    pub fn passes_virtual_base(&self, mut class: RecordId, path: &[u32]) -> bool {
        path.iter().any(|&index| {
            let base = self[class].bases[index as usize];
            class = base.record;
            base.is_virtual
        })
    }
}
