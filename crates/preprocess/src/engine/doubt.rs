//! Tracks the text that a header which was not read could have made different.
//!
//! A test of an undefined macro is in doubt if such a header may define it. The doubt covers the
//! whole conditional, the files that it includes, and every macro that it defines on any branch.
//! Through those it reaches later tests and expansions.

use std::ops::Range;

use super::table::EntryId;
use super::{Engine, Limited};
use crate::{
    Doubt, DoubtCause, KnownLibrary, Provenance, Replaceable, Span, Symbol, Token, TokenKind,
    Unread, sym,
};

impl Engine<'_> {
    /// Hears that a condition has found no macro of this name.
    pub(super) fn note_undefined(&mut self, name: Token) -> Limited<()> {
        self.note_tested(name);
        let file = self.frame.file;
        let is_guard = file.guard == Some(name.text) && file.directives[1].name == sym::DEFINE;
        if self.frame.provenance == Provenance::Library || is_guard {
            return Ok(());
        }
        let text = name.text.as_str();
        let lacking = KnownLibrary::with_subset_lacking(text);
        let is_real = |it: Replaceable| self.view.is_subset(self.real[it as usize]);
        if lacking.is_some_and(|it| !it.replaceable.is_some_and(is_real)) {
            self.interrupt_passage();
        }
        if let Some(library) = lacking
            && self.sees_subset(library)
        {
            library
                .replaceable
                .map_or(Ok(()), |it| self.make_real(it))?;
            self.raise(name.text, name.span, Unread::Subset(library));
        }
        let missing = self.unit.missing_includes.iter();
        let definer = missing
            .filter(|it| it.0.intersects(self.view))
            .find(|(_, it)| {
                // Names with an underscore in front belong to compilers, and are undefined on purpose.
                it.library
                    .map_or(!text.starts_with('_'), |library| library.may_define(text))
            });
        if let Some(&(targets, include)) = definer
            && self.narrow(targets)
        {
            self.raise(name.text, name.span, Unread::Missing(include));
        }
        Ok(())
    }

    /// Hears that `__has_include` has not found a header.
    pub(super) fn note_absent(&mut self, header: &str, span: Span) {
        let library = KnownLibrary::of(header).filter(|it| it.replaceable.is_some());
        if let Some(library) = library
            && self.frame.provenance != Provenance::Library
            && self.sees_subset(library)
        {
            self.raise(Symbol::new(header), span, Unread::Subset(library));
        }
    }

    /// Hears that a condition depends on a macro, defined or not.
    pub(super) fn note_tested(&mut self, name: Token) {
        if let Some(cause) = self.macros.find(name).and_then(|id| self.macros[id].doubt) {
            self.raised.get_or_insert(cause);
        }
    }

    /// Hears of each expansion of a macro.
    #[inline]
    pub(super) fn note_expanded(&mut self, id: EntryId, span: Span) {
        if let Some(cause) = self.macros[id].doubt {
            self.raised.get_or_insert(cause);
            self.record(cause, span);
        }
    }

    fn sees_subset(&mut self, library: &KnownLibrary) -> bool {
        let is_included = match library.replaceable {
            Some(Replaceable::Standard) => !self.options.is_freestanding,
            other => other.is_some_and(|it| self.has_included_subset(it)),
        };
        is_included && !self.is_real(library.replaceable)
    }

    fn raise(&mut self, name: Symbol, test: Span, unread: Unread) {
        let is_stronger = |known: u32| {
            matches!(
                (self.doubt_causes[known as usize].unread, unread),
                (Unread::Subset(_), Unread::Missing(_))
            )
        };
        if self.raised.is_none_or(is_stronger) {
            self.raised = Some(self.doubt_causes.len() as u32);
            self.doubt_causes.push(DoubtCause { name, test, unread });
        }
    }

    /// Spreads a doubt that the condition of a branch has raised over the rest of its conditional.
    pub(super) fn doubt_conditional(&mut self, branch: usize) {
        let Some(cause) = self.raised.take() else {
            return;
        };
        let file = self.frame.file;
        let (first, endif) = (
            &file.directives[branch],
            file.directives[branch].endif as usize,
        );
        let end = file
            .directives
            .get(endif)
            .map_or(u32::MAX, |it| it.span.end);
        let region = Span { end, ..first.span };
        self.record(cause, region);
        if self.doubt_at(region).is_none() {
            self.doubt_definitions(cause, branch..endif);
            self.frame.doubt = Some((cause, region));
        }
    }

    /// Spreads the doubt that stood over an `#include` over the file that was just entered.
    pub(super) fn doubt_file(&mut self, cause: u32) {
        let region = Span {
            file: self.frame.id,
            start: 0,
            end: u32::MAX,
        };
        self.record(cause, region);
        self.doubt_definitions(cause, 0..self.frame.file.directives.len());
        self.frame.doubt = Some((cause, region));
    }

    pub(super) fn doubt_at(&self, span: Span) -> Option<u32> {
        let (cause, region) = self.frame.doubt?;
        region
            .range()
            .contains(&(span.start as usize))
            .then_some(cause)
    }

    fn doubt_definitions(&mut self, cause: u32, directives: Range<usize>) {
        let file = self.frame.file;
        for directive in &file.directives[directives] {
            if let (sym::DEFINE | sym::UNDEF, [name, ..]) =
                (directive.name, file.operands(directive))
                && name.kind == TokenKind::Identifier
                && file.guard != Some(name.text)
            {
                let id = self.macros.entry(name.text);
                self.macros[id].doubt.get_or_insert(cause);
            }
        }
    }

    #[cold]
    fn record(&mut self, cause: u32, region: Span) {
        self.interrupt_passage();
        let cause = self.doubt_causes[cause as usize];
        let doubt = Doubt { cause, region };
        match self.unit.doubts.last_mut() {
            Some((targets, last)) if *last == doubt => *targets |= self.view,
            _ => self.unit.doubts.push((self.view, doubt)),
        }
    }
}
