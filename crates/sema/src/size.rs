//! Ending an analysis that grows out of all proportion to its text.

use crate::limits;
use crate::prelude::*;

/// About what the hash tables and lists of a class, function or variable take.
const HEAP_BYTES_OF_ENTITY: usize = 256;

/// The bytes of an arena that are taken. How large its chunks are depends on the units before.
pub(crate) fn used_bytes(arena: &bumpalo::Bump) -> usize {
    arena.allocated_bytes() - arena.chunk_capacity()
}

impl Sema<'_> {
    /// Fails once the analysis has passed its limit on entities or on memory.
    pub fn check_size(&mut self, span: Span) -> Res<()> {
        let entities =
            self.tables.classes.len() + self.tables.functions.len() + self.tables.variables.len();
        if entities > limits::ENTITIES {
            let what = "classes, functions and variables";
            return Err(self.past_limit(span, "this unit has", limits::ENTITIES, what));
        }
        let earned = self.unit.tokens().len() / limits::TOKENS_FOR_MEBIBYTE;
        let allowed = (limits::MEMORY.start() + earned).min(*limits::MEMORY.end());
        let bytes = self.arena_bytes() + self.table_bytes() + entities * HEAP_BYTES_OF_ENTITY;
        if self.options.room.is_some_and(|room| !room.allows(bytes)) {
            let message = "this unit needs more memory than warplens may take on this machine";
            return Err(self.exhaust(span, message));
        }
        if bytes >> 20 >= allowed {
            let what = "the code that this unit instantiates takes";
            return Err(self.past_limit(span, what, allowed, "MiB of memory"));
        }
        Ok(())
    }

    fn table_bytes(&self) -> usize {
        let Program {
            functions,
            records,
            globals,
            problems,
            ..
        } = &self.program;
        size_of_val(&self.tables.scopes[..])
            + self.tables.bindings.bytes()
            + size_of_val(&self.tables.aliases[..])
            + size_of_val(&self.tables.locals[..])
            + size_of_val(&self.tables.sets[..])
            + size_of_val(&self.tables.declared[..])
            + size_of_val(&self.tables.templates[..])
            + size_of_val(&self.tables.classes[..])
            + size_of_val(&self.tables.functions[..])
            + size_of_val(&self.tables.variables[..])
            + size_of_val(&records[..])
            + size_of_val(&functions[..])
            + size_of_val(&globals[..])
            + size_of_val(&problems[..])
    }
}
