//! Memory in a run: a log of writes. What a thread has not written itself is an input.
//!
//! The upper half of an address tells the object, and its top bits the kind of object.

use std::ops::Range;

use super::ANY;
use super::run::{Run, Source, StepId, UNKNOWN, key};
use crate::{GlobalId, Linkage, Op, Space, Symbol, Value};

const LOCALS: Range<u64> = 1 << 60..2 << 60;
const VARIABLES: Range<u64> = 2 << 60..3 << 60;
const FUNCTIONS: u64 = 3 << 60;
const ELSEWHERE: u64 = 4 << 60;
/// How far back in the log a load looks.
const MAX_WRITES: usize = 512;

pub(super) struct Write {
    at: Range<u64>,
    content: Content,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Step(StepId),
    CopyOf(u64),
    /// Whatever other threads have put there.
    Foreign,
}

pub(super) fn slot(index: u32) -> u64 {
    LOCALS.start | u64::from(index) << 32
}

pub(super) fn address_of(symbol: Symbol) -> u64 {
    match symbol {
        Symbol::Global(id) => VARIABLES.start | u64::from(id.0) << 32,
        Symbol::Function(id) => FUNCTIONS | u64::from(id.0) << 32,
    }
}

/// Where an input points.
pub(super) fn elsewhere(key: u64) -> u64 {
    ELSEWHERE | (key >> 40) << 36
}

impl Run<'_, '_> {
    pub fn write(&mut self, inst: Value) {
        let func = self.body.func;
        let steps: Vec<_> = func[inst].args.iter().map(|&arg| self.get(arg)).collect();
        let (size, content) = match func[inst].op {
            Op::Store(_) => (
                Some(func.ty(func[inst].args[1]).bytes()),
                Content::Step(steps[1]),
            ),
            _ => (
                self.bits(steps[2]),
                (self.bits(steps[1])).map_or(Content::Step(UNKNOWN), Content::CopyOf),
            ),
        };
        self.writes.push(match (self.bits(steps[0]), size) {
            (Some(start), Some(size)) => Write {
                at: start..start.saturating_add(size),
                content,
            },
            _ => Write {
                at: 0..u64::MAX,
                content: Content::Step(UNKNOWN),
            },
        });
    }

    pub fn blur_locals(&mut self) {
        self.writes.push(Write {
            at: LOCALS,
            content: Content::Step(UNKNOWN),
        });
    }

    pub fn pass_barrier(&mut self) {
        if (self.writes.last()).is_some_and(|last| last.content != Content::Foreign) {
            self.writes.push(Write {
                at: LOCALS.end..u64::MAX,
                content: Content::Foreign,
            });
        }
    }

    pub fn load(&mut self, inst: Value) -> StepId {
        let func = self.body.func;
        let pointer = self.get(func[inst].args[0]);
        let Some(mut start) = self.bits(pointer) else {
            return UNKNOWN;
        };
        let (size, mut epoch) = (func.ty(inst).bytes(), 0);
        for (age, index) in (0..self.writes.len()).rev().enumerate() {
            let (Write { at, content }, end) = (&self.writes[index], start.saturating_add(size));
            match *content {
                _ if age == MAX_WRITES => return UNKNOWN,
                _ if at.end <= start || end <= at.start => {}
                Content::Step(step) if *at == (start..end) => {
                    let stored = self.steps[step as usize].value;
                    let fits = func.ty(stored).bytes() == size;
                    return if fits { step } else { UNKNOWN };
                }
                Content::CopyOf(from) if at.start <= start && end <= at.end => {
                    start = from.wrapping_add(start - at.start);
                }
                Content::Foreign => {
                    epoch = index;
                    break;
                }
                _ => return UNKNOWN,
            }
        }
        if LOCALS.contains(&start) {
            return UNKNOWN;
        }
        if VARIABLES.contains(&start) {
            let id = GlobalId(((start - VARIABLES.start) >> 32) as u32);
            let Some(global) = self.body.module.globals.get(id.index()) else {
                return UNKNOWN;
            };
            if global.immutable {
                let offset = start as u32 as usize;
                let is_data = global.relocations.is_empty() && offset as u64 + size <= global.size;
                let bytes = global.bytes.iter().skip(offset).take(size as usize);
                let bits = bytes
                    .rev()
                    .fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                let source = Source::Computed([pointer, UNKNOWN, UNKNOWN]);
                return self.push(inst, is_data.then_some(bits), self.varies(pointer), source);
            }
            let is_unset = global.space == Space::Shared && global.size > 0 && !self.body.fills(id);
            if is_unset || matches!(global.linkage, Linkage::Missing(_)) {
                return UNKNOWN;
            }
        }
        self.input(inst, key((start, size, epoch)), ANY)
    }
}
