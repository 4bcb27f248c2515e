//! The contents of local variables at one point of the walk, and merging them where paths meet.

use std::rc::Rc;

use warplens_target::TargetSet;

use super::value::{Address, Kind, Owed, Unknown, Value};

/// An object with more cells than this is kept as one unknown.
const MAX_CELLS: usize = 160;

#[derive(Clone, Debug, PartialEq)]
struct Cell {
    start: u32,
    end: u32,
    value: Value,
}

/// Values by byte range, in order. Bytes without a cell are undefined.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Object {
    cells: Vec<Cell>,
    /// Some pointer to it is no longer followed, so no constant in it can be trusted.
    is_lost: bool,
}

impl Cell {
    /// The part of the cell that lies in `start..end`.
    fn clipped(&self, start: u32, end: u32) -> Option<Cell> {
        let (start, end) = (self.start.max(start), self.end.min(end));
        let is_whole = (start, end) == (self.start, self.end);
        (start < end).then(|| Cell {
            start,
            end,
            value: if is_whole || self.is_uniform() {
                self.value.clone()
            } else {
                self.value.blurred()
            },
        })
    }

    /// Whether every part of it has the same value as the whole.
    fn is_uniform(&self) -> bool {
        matches!(self.value.kind, Kind::Range(0, 0) | Kind::Unknown(_))
    }
}

impl Object {
    /// What is known of any part of it.
    pub fn blurred(&self) -> Value {
        self.cells
            .iter()
            .fold(Value::FOLDABLE, |all, cell| all.mixed(&cell.value))
    }

    fn read(&self, start: u32, end: u32) -> Value {
        let first = self.cells.partition_point(|cell| cell.end <= start);
        let overlapping = self.cells[first..]
            .iter()
            .map_while(|cell| cell.clipped(start, end));
        let mut cells: Vec<_> = overlapping.collect();
        match &mut cells[..] {
            [] => return Value::UNDEFINED,
            [cell] if (cell.start, cell.end) == (start, end) => return cell.value.clone(),
            cells => cells
                .iter_mut()
                .for_each(|cell| (cell.start, cell.end) = (cell.start - start, cell.end - start)),
        }
        let owed = cells.iter().fold(0, |owed, cell| owed | cell.value.owed);
        Value::from(Kind::Object(Rc::new(Object {
            cells,
            is_lost: false,
        })))
        .owing(owed)
    }

    fn write(&mut self, start: u32, end: u32, value: Value) {
        let old = std::mem::take(&mut self.cells);
        old.iter()
            .filter_map(|cell| cell.clipped(0, start))
            .for_each(|cell| self.push(cell));
        match &value.kind {
            Kind::Object(parts) => {
                let own = parts.blurred().owed;
                for part in parts
                    .cells
                    .iter()
                    .filter_map(|cell| cell.clipped(0, end - start))
                {
                    let value = part.value.owing(value.owed & !own);
                    self.push(Cell {
                        start: start + part.start,
                        end: start + part.end,
                        value,
                    });
                }
            }
            _ => self.push(Cell { start, end, value }),
        }
        old.iter()
            .filter_map(|cell| cell.clipped(end, u32::MAX))
            .for_each(|cell| self.push(cell));
        if self.cells.len() > MAX_CELLS {
            let value = Value::FOLDABLE.owing(self.blurred().owed);
            self.cells = vec![Cell {
                start: 0,
                end: u32::MAX,
                value,
            }];
        }
    }

    fn push(&mut self, mut cell: Cell) {
        if cell.start == cell.end || cell.value.kind == Kind::Undefined {
            return;
        }
        if self.is_lost {
            cell.value = cell.value.blurred();
        }
        match self.cells.last_mut() {
            Some(last)
                if last.end == cell.start && last.value == cell.value && last.is_uniform() =>
            {
                last.end = cell.end
            }
            _ => self.cells.push(cell),
        }
    }
}

/// How two paths are merged.
pub(super) struct Merge {
    /// What decided between them.
    pub choice: Unknown,
    /// Gives up bounds, so that repeated merging at the head of a loop comes to an end.
    pub widens: bool,
    /// Collects the addresses that merging loses track of.
    pub lost: Vec<Value>,
}

impl Merge {
    pub fn new(choice: Unknown) -> Merge {
        Merge {
            choice,
            widens: false,
            lost: Vec::new(),
        }
    }

    pub fn values(&mut self, a: &Value, b: &Value) -> Value {
        let kind = match (&a.kind, &b.kind) {
            (x, y) if x == y => x.clone(),
            (Kind::Undefined, kind) | (kind, Kind::Undefined) => kind.clone(),
            (&Kind::Range(a_low, a_high), &Kind::Range(b_low, b_high))
                if self.choice == Unknown::Runtime && !self.widens =>
            {
                Kind::Range(a_low.min(b_low), a_high.max(b_high))
            }
            (Kind::Address(x), Kind::Address(y)) if x.object == y.object => {
                Kind::Address(Address {
                    object: x.object,
                    offset: Err(self.choice.max(a.mixed(b).unknown())),
                    within: (x.within.0.min(y.within.0), x.within.1.max(y.within.1)),
                })
            }
            (Kind::Object(x), Kind::Object(y)) => Kind::Object(Rc::new(self.objects(x, y))),
            _ => {
                let points =
                    |value: &&Value| matches!(value.kind, Kind::Address(_) | Kind::Object(_));
                self.lost.extend([a, b].into_iter().filter(points).cloned());
                Kind::Unknown(self.choice.max(a.mixed(b).unknown()))
            }
        };
        Value {
            kind,
            owed: a.owed | b.owed,
        }
    }

    fn objects(&mut self, a: &Object, b: &Object) -> Object {
        let mut bounds: Vec<_> = a
            .cells
            .iter()
            .chain(&b.cells)
            .flat_map(|cell| [cell.start, cell.end])
            .collect();
        bounds.sort_unstable();
        bounds.dedup();
        let mut merged = Object {
            cells: Vec::new(),
            is_lost: a.is_lost || b.is_lost,
        };
        for (&start, &end) in bounds.iter().zip(bounds.iter().skip(1)) {
            let value = self.values(&a.read(start, end), &b.read(start, end));
            merged.push(Cell { start, end, value });
        }
        merged
    }
}

/// One path through the program.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct State {
    /// The targets that may be on this path. Empty in dead code.
    pub possible: TargetSet,
    /// Those for which no optimiser can remove it.
    pub certain: TargetSet,
    /// The locals of every function on the call stack. `None` is an object never written.
    pub objects: Vec<Option<Rc<Object>>>,
}

impl State {
    pub fn is_dead(&self) -> bool {
        self.possible.is_empty()
    }

    /// What decides between this path and `other`, if they came from one branch.
    pub fn choice(&self, other: &State) -> Unknown {
        let is_runtime = self.possible == other.possible
            && !self.certain.is_empty()
            && !other.certain.is_empty();
        if is_runtime {
            Unknown::Runtime
        } else {
            Unknown::Foldable
        }
    }

    pub fn merge(&mut self, other: State, merge: &mut Merge) {
        if self.is_dead() {
            *self = other;
        } else if !other.is_dead() {
            self.possible |= other.possible;
            self.certain |= other.certain;
            for (own, other) in self.objects.iter_mut().zip(other.objects) {
                *own = match (own.take(), other) {
                    (Some(a), Some(b)) if a != b => Some(Rc::new(merge.objects(&a, &b))),
                    (a, b) => a.or(b),
                };
            }
        }
    }

    pub fn load(&self, pointer: &Value, size: u32) -> Value {
        let Kind::Address(address) = pointer.kind else {
            return pointer.blurred();
        };
        let Some(Some(object)) = self.objects.get(address.object) else {
            return Value::UNDEFINED.owing(pointer.owed);
        };
        let value = match address.offset {
            Ok(offset) => object.read(offset, offset.saturating_add(size)),
            Err(_) => match object.read(address.within.0, address.within.1) {
                zero if zero.constant() == Some(0) => zero,
                any => any.mixed(pointer),
            },
        };
        value.owing(pointer.owed)
    }

    /// Gives back a value that the walk cannot follow into its new home.
    pub fn store(&mut self, pointer: &Value, size: u32, value: Value) -> Option<Value> {
        let Kind::Address(address) = pointer.kind else {
            return Some(value.owing(pointer.owed));
        };
        let Some(slot) = self.objects.get_mut(address.object) else {
            return Some(value);
        };
        let object = Rc::make_mut(slot.get_or_insert_default());
        let Ok(offset) = address.offset else {
            // An optimiser may not see that the index stays inside its array.
            let constants = object
                .cells
                .iter_mut()
                .filter(|cell| cell.value.constant().is_some());
            constants.for_each(|cell| cell.value = cell.value.blurred());
            let (start, end) = address.within;
            object.write(
                start,
                end,
                object.read(start, end).mixed(&value).mixed(pointer),
            );
            let points = matches!(value.kind, Kind::Address(_) | Kind::Object(_));
            return (points || object.is_lost).then_some(value);
        };
        let lost = object.is_lost.then(|| value.clone());
        object.write(
            offset,
            offset.saturating_add(size),
            value.owing(pointer.owed),
        );
        lost
    }

    /// Stops trusting whatever `value` points to, and gives all that it and those objects owe.
    pub fn lose(&mut self, value: Value) -> Owed {
        let (mut owed, mut pending) = (0, vec![value]);
        while let Some(value) = pending.pop() {
            owed |= value.owed;
            match value.kind {
                Kind::Object(object) => {
                    pending.extend(object.cells.iter().map(|cell| cell.value.clone()))
                }
                Kind::Address(address) => {
                    let Some(slot) = self.objects.get_mut(address.object) else {
                        continue;
                    };
                    if slot.as_ref().is_some_and(|object| object.is_lost) {
                        continue;
                    }
                    let object = Rc::make_mut(slot.get_or_insert_default());
                    object.is_lost = true;
                    for cell in &mut object.cells {
                        let blurred = cell.value.blurred();
                        pending.push(std::mem::replace(&mut cell.value, blurred));
                    }
                }
                _ => {}
            }
        }
        owed
    }
}
