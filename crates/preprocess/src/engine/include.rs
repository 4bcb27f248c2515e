//! Runs `#include`: enters files and built-in headers, and switches libraries to their real headers.
//!
//! A toolkit library that is not found may have a stand-in under `missing/`, with what device code
//! gets from it; it still counts as missing.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use super::{Engine, Frame, Limited, Stop, past_limit};
use crate::directive::Directive;
use crate::found::{Found, FoundFile, Origin};
use crate::header_name::HeaderName;
use crate::library::{DevicePassHeader, IMPLIED};
use crate::{
    ErrorKind, FileId, HeaderId, IncludedHeader, KnownLibrary, MissingInclude, Provenance,
    Replaceable, Span, Symbol, Token, TokenKind, limits, sym,
};

/// What opening a file counts for, in tokens, towards [`limits::UNIT_WORK`].
const INCLUDE_WORK: usize = 100;

impl Engine<'_> {
    pub(super) fn include(&mut self, directive: &Directive) -> Limited<()> {
        let (operands, span) = (self.frame.file.operands(directive), directive.span);
        let Some(name) = self.header_name(directive.header, operands, span)? else {
            return Ok(());
        };
        let found = self.search(name, directive.name == sym::INCLUDE_NEXT);
        let imported = match found {
            Ok(Some(Found::File(ref it))) if directive.name == sym::IMPORT => Some(it.file.0),
            _ => None,
        };
        self.enter(found, &|| name.text(), span)?;
        if let Some(id) = imported {
            *self.once.entry(id).or_default() |= self.view;
        }
        Ok(())
    }

    pub(super) fn force_include(&mut self, path: &Path, span: Span) -> Limited<()> {
        self.include_for_all(Some(Path::new("")), &path.to_string_lossy(), span)
    }

    pub(super) fn has_include(
        &mut self,
        operand: &[Token],
        is_next: bool,
        span: Span,
    ) -> Limited<bool> {
        let name = self.header_name(HeaderName::from_tokens(operand), operand, span)?;
        let Some(name) = name else { return Ok(false) };
        let is_absent = matches!(self.search(name, is_next), Ok(None));
        if is_absent {
            Replaceable::of(&name.text()).map_or(Ok(()), |it| self.make_real(it))?;
            self.note_absent(&name.text(), span);
        }
        Ok(!is_absent)
    }

    fn header_name(
        &mut self,
        written: Option<HeaderName>,
        operands: &[Token],
        span: Span,
    ) -> Limited<Option<HeaderName>> {
        self.spend(INCLUDE_WORK, span)?;
        if written.is_some() {
            return Ok(written);
        }
        let mut expanded = Vec::new();
        self.expand_isolated(operands, &mut expanded)?;
        self.spend(
            expanded.iter().map(|token| token.text.as_str().len()).sum(),
            span,
        )?;
        let name = HeaderName::from_tokens(&expanded);
        if name.is_none() {
            self.error(ErrorKind::Malformed, "expected \"file\" or <file>", span);
        }
        Ok(name)
    }

    /// Reads what the runtime header includes of the real C and C++ libraries.
    pub(super) fn include_implied(&mut self) -> Limited<()> {
        let lambdas = self.macros.entry(Symbol::new("__CUDACC_EXTENDED_LAMBDA__"));
        let for_lambdas = (!self.macros[lambdas].defined_for().is_empty()).then_some("functional");
        for name in IMPLIED.split_ascii_whitespace().chain(for_lambdas) {
            self.include_for_all(None, name, Span::NONE)?;
        }
        Ok(())
    }

    /// Includes a header outside any step, so that no cursor repeats it for the other targets.
    fn include_for_all(&mut self, local: Option<&Path>, name: &str, span: Span) -> Limited<()> {
        let (all, mut rest) = (self.view, self.view);
        while !rest.is_empty() {
            self.view = rest;
            let found = self.search_from(local, 0, name);
            self.enter(found, &|| name.into(), span)?;
            rest -= self.view;
        }
        self.view = all;
        Ok(())
    }

    /// Switches a library to its real headers, for the targets that have them.
    pub(super) fn make_real(&mut self, library: Replaceable) -> Limited<()> {
        let (index, targets) = (library as usize, self.installed_for(library));
        if !self.real[index].is_empty() || targets.is_empty() {
            return Ok(());
        }
        let standard = self.installed_for(Replaceable::Standard);
        let is_too_late = self.real[Replaceable::Standard as usize] != standard
            || self.has_included_subset(library);
        self.real[index] = targets;
        self.real[Replaceable::Standard as usize] = standard;
        if is_too_late {
            return Err(Stop::Restart);
        }
        self.take_up_searches();
        Ok(())
    }

    pub(super) fn has_included_subset(&self, library: Replaceable) -> bool {
        let builtins = self.sources.builtins();
        let mut names = (self.unit.headers.iter()).map(|(_, it)| builtins.header(it.header).name);
        names.any(|name| {
            Replaceable::of(name).or_else(|| Replaceable::of_private(name)) == Some(library)
        })
    }

    /// The name is rarely needed, and costs more to fetch than a known search.
    fn enter<'n>(
        &mut self,
        found: io::Result<Option<Found>>,
        name: &dyn Fn() -> Cow<'n, str>,
        span: Span,
    ) -> Limited<()> {
        // The step's view is final: from here on, targets part and meet inside the file.
        self.commit_counter();
        if !span.is_builtin() && span != Span::NONE && !self.unit.host_passes.is_empty() {
            let is_built_in = matches!(found, Ok(Some(Found::Builtin(_))));
            for header in DevicePassHeader::ALL {
                if header.may_come_with(&name(), is_built_in) {
                    self.unit.asked_for[header as usize] |= self.view;
                }
            }
        }
        let span = if span.file.header().is_some() {
            self.frame.user_include
        } else {
            span
        };
        match found {
            Ok(Some(Found::File(file))) => return self.enter_file(file, span),
            Ok(Some(Found::Builtin(header))) => return self.enter_builtin(header, span),
            Ok(None) => {
                let name = &*name();
                // The finding then says that the library is there and lacks the header.
                Replaceable::of(name).map_or(Ok(()), |it| self.make_real(it))?;
                let stand_in = self.sources.builtins().find(&format!("missing/{name}"));
                let missing = MissingInclude {
                    name: Symbol::new(name),
                    library: KnownLibrary::of(name),
                    span,
                };
                self.unit.missing_includes.push((self.view, missing));
                if let Some(header) = stand_in {
                    return self.enter_builtin(header, span);
                }
            }
            Err(error) => self.error(
                ErrorKind::Unreadable,
                format!("cannot read `{}`: {error}", name()),
                span,
            ),
        }
        Ok(())
    }

    pub(super) fn enter_builtin(&mut self, id: HeaderId, span: Span) -> Limited<()> {
        let (all, builtins) = (self.view, self.sources.builtins());
        let name = builtins.header(id).name;
        let on_amd = all & self.hip_targets;
        if !on_amd.is_empty()
            && let Some(part) = name.strip_prefix("implicit/")
            && let Some(namesake) = builtins.find(&format!("__wl/amd/{part}"))
        {
            for (header, targets) in [(namesake, on_amd), (id, all - on_amd)] {
                self.view = targets;
                self.enter_builtin(header, span)?;
            }
            self.view = all;
            return Ok(());
        }
        if self.real.iter().any(|targets| !targets.is_empty()) {
            let public = Replaceable::of(name);
            if let Some(library) = public.or_else(|| Replaceable::of_private(name)) {
                let real = all & self.real[library as usize];
                // The implicit headers get theirs from `include_implied`.
                if public.is_some() && span != Span::NONE {
                    self.view = real;
                    self.include_for_all(None, name, span)?;
                }
                self.view = all - real;
            }
        }
        self.make_visible(id, span)?;
        self.view = all;
        Ok(())
    }

    fn make_visible(&mut self, id: HeaderId, span: Span) -> Limited<()> {
        let header = self.sources.builtins().header(id);
        let new = self.macros.include(id, self.view);
        if !new.is_empty() {
            self.unit
                .headers
                .push((new, IncludedHeader { header: id, span }));
        }
        if header.textual {
            let found = FoundFile {
                file: (FileId::builtin(id), Path::new(header.name).into()),
                origin: Origin::Builtin,
                provenance: Provenance::Library,
                installed: None,
            };
            return self.enter_file(found, span);
        }
        if !new.is_empty() {
            self.view = new;
            for &included in header.includes {
                self.enter_builtin(included, span)?;
            }
        }
        Ok(())
    }

    pub(super) fn enter_file(&mut self, found: FoundFile, span: Span) -> Limited<()> {
        if let Some((index, library)) = found.installed {
            library.map_or(Ok(()), |library| self.make_real(library))?;
            self.used_installations.insert(index);
        }
        let (id, path) = found.file;
        self.note_file(id, found.provenance);
        let mut targets = self.view - self.once.get(&id).copied().unwrap_or_default();
        if targets.is_empty() {
            return Ok(());
        }
        let (file, tokens) = self.sources.file(id).lexed();
        if let Some(guard) = file.guard {
            targets -= self
                .macros
                .defined_for(Token::new(TokenKind::Identifier, guard, span));
        }
        if targets.is_empty() {
            return Ok(());
        }
        if self.frame.depth == limits::INCLUDE_DEPTH {
            return past_limit(
                format!("includes nest more than {} deep", limits::INCLUDE_DEPTH),
                span,
            );
        }
        if let Some(span) = file.first_past_limit {
            return past_limit(
                format!("the file has more than {} tokens", limits::TOKENS),
                span,
            );
        }
        self.work += file.length;
        let doubt = self
            .doubt_at(span)
            .filter(|_| found.provenance != Provenance::Library);
        let frame = Frame {
            doubt: None,
            id,
            path,
            file,
            tokens: Cow::Owned(tokens),
            origin: found.origin,
            provenance: found.provenance,
            depth: self.frame.depth + 1,
            user_include: match self.frame.provenance {
                Provenance::Library if !self.frame.id.is_builtin() => self.frame.user_include,
                _ => span,
            },
        };
        let outer = (
            self.view,
            std::mem::replace(&mut self.frame, frame),
            self.at,
        );
        self.view = targets;
        if let Some(cause) = doubt {
            self.doubt_file(cause);
        }
        for error in &file.errors {
            self.error(error.kind, &error.message, error.span);
        }
        self.read_file()?;
        (self.view, self.frame, self.at) = outer;
        Ok(())
    }

    pub(super) fn note_file(&mut self, id: FileId, provenance: Provenance) {
        if !id.is_builtin() && self.provenances.note(id, provenance) {
            self.unit.files.push(id);
        }
    }
}
