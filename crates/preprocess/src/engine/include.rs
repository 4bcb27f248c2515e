//! Finds included files and enters them.
//!
//! The search order is the includer's folder (for quoted names), the `-I` folders, and the built-in
//! headers. Where a folder holds a toolkit or a standard library, a built-in header takes the place
//! of its file of the same name. A toolkit library that is not found may have a stand-in under
//! `missing/`, with what device code gets from it; it still counts as missing.

use std::io;
use std::path::Path;

use super::{Engine, Frame, Limited, past_limit};
use crate::source::Reached;
use crate::{
    ErrorKind, FileId, HeaderId, IncludedHeader, MissingInclude, Span, Symbol, Token, TokenKind,
    limits, spell, sym,
};

/// Files by which a folder is known to hold what the built-in headers stand in for.
const TOOLKIT_FILES: [&str; 7] = [
    "cuda_runtime.h",
    "cuda/std/type_traits",
    "cub/cub.cuh",
    "thrust/version.h",
    "hip/hip_runtime.h",
    "stdio.h",
    "cstdio",
];

/// The parts of these libraries need each other's internals, which the built-in headers lack. So
/// their files in a toolkit are never read, and count as missing if they are not built in.
const REPLACED_LIBRARIES: [&str; 4] = ["cub/", "cuda/", "nv/", "thrust/"];

/// What opening a file counts for, in tokens, towards [`limits::UNIT_WORK`].
const INCLUDE_WORK: usize = 100;

/// Where a file was found, which is where `#include_next` goes on from.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Local,
    IncludeDir(usize),
    Builtin,
}

enum Found {
    File(Reached, Origin),
    Builtin(HeaderId),
}

struct HeaderName {
    text: String,
    quoted: bool,
}

impl HeaderName {
    fn from_tokens(tokens: &[Token]) -> Option<HeaderName> {
        let first = tokens.first()?;
        let spelling = match first.text {
            sym::LT => spell(&tokens[..=tokens.iter().position(|token| token.text == sym::GT)?]),
            text => text.as_str().into(),
        };
        let quoted = first.kind == TokenKind::String;
        let (open, close) = if quoted { ('"', '"') } else { ('<', '>') };
        let text = spelling.strip_prefix(open)?.strip_suffix(close)?;
        // Sources written on Windows have backslashes here, and every system takes a slash.
        (!text.is_empty()).then(|| HeaderName {
            text: text.replace('\\', "/"),
            quoted,
        })
    }
}

impl Engine<'_> {
    pub(super) fn include(
        &mut self,
        directive: Symbol,
        operands: &[Token],
        span: Span,
    ) -> Limited<()> {
        let Some(name) = self.header_name(operands, span)? else {
            return Ok(());
        };
        let found = self.search(&name, directive == sym::INCLUDE_NEXT);
        let imported = match found {
            Ok(Some(Found::File((id, _), _))) if directive == sym::IMPORT => Some(id),
            _ => None,
        };
        self.enter(found, &name, span)?;
        if let Some(id) = imported {
            *self.once.entry(id).or_default() |= self.view;
        }
        Ok(())
    }

    pub(super) fn force_include(&mut self, path: &Path, span: Span) -> Limited<()> {
        let name = HeaderName {
            text: path.to_string_lossy().into_owned(),
            quoted: true,
        };
        self.enter(self.search_from(Some(Path::new("")), 0, &name), &name, span)
    }

    pub(super) fn has_include(
        &mut self,
        operand: &[Token],
        is_next: bool,
        span: Span,
    ) -> Limited<bool> {
        let name = self.header_name(operand, span)?;
        Ok(name.is_some_and(|name| !matches!(self.search(&name, is_next), Ok(None))))
    }

    fn header_name(&mut self, operands: &[Token], span: Span) -> Limited<Option<HeaderName>> {
        self.spend(INCLUDE_WORK, span)?;
        if let Some(name) = HeaderName::from_tokens(operands) {
            return Ok(Some(name));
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

    fn search(&self, name: &HeaderName, is_next: bool) -> io::Result<Option<Found>> {
        let dirs = self.options.include_dirs.len();
        match self.frame.origin {
            Origin::Builtin if is_next => Ok(None),
            Origin::Builtin => self.search_from(None, dirs, name),
            Origin::IncludeDir(index) if is_next => self.search_from(None, index + 1, name),
            _ => {
                let folder = self.frame.path.parent();
                self.search_from(folder.filter(|_| name.quoted && !is_next), 0, name)
            }
        }
    }

    fn search_from(
        &self,
        local: Option<&Path>,
        first_dir: usize,
        name: &HeaderName,
    ) -> io::Result<Option<Found>> {
        let builtin = self.sources.builtins().find(&name.text);
        let is_replaced = builtin.is_some()
            || REPLACED_LIBRARIES
                .iter()
                .any(|library| name.text.starts_with(library));
        let local = local.or(Path::new(&name.text).is_absolute().then_some(Path::new("")));
        let include_dirs = self.options.include_dirs.iter().enumerate().skip(first_dir);
        let quote_dirs = self.options.quote_dirs.iter().filter(|_| local.is_some());
        let dirs = (local
            .into_iter()
            .chain(quote_dirs.map(|dir| dir.as_path()))
            .map(|dir| (dir, Origin::Local)))
        .chain(include_dirs.map(|(index, dir)| (dir.as_path(), Origin::IncludeDir(index))));
        for (dir, origin) in dirs {
            let path = dir.join(&name.text);
            let holds = |file: &&str| self.sources.exists(&dir.join(file));
            if is_replaced && self.sources.exists(&path) && TOOLKIT_FILES.iter().any(holds) {
                break;
            }
            if let Some(file) = self.sources.find(&path)? {
                return Ok(Some(Found::File(file, origin)));
            }
        }
        Ok(builtin.map(Found::Builtin))
    }

    fn enter(
        &mut self,
        found: io::Result<Option<Found>>,
        name: &HeaderName,
        span: Span,
    ) -> Limited<()> {
        // The step's view is final: from here on, targets part and meet inside the file.
        self.commit_counter();
        let span = if span.is_builtin() {
            self.frame.user_include
        } else {
            span
        };
        match found {
            Ok(Some(Found::File(file, origin))) => return self.enter_file(file, origin, span),
            Ok(Some(Found::Builtin(header))) => return self.enter_builtin(header, span),
            Ok(None) => {
                self.missed_include |= self.view;
                let stand_in = self
                    .sources
                    .builtins()
                    .find(&format!("missing/{}", name.text));
                let missing = MissingInclude {
                    name: Symbol::new(&name.text),
                    quoted: name.quoted && stand_in.is_none(),
                    span,
                };
                self.unit.missing_includes.push((self.view, missing));
                if let Some(header) = stand_in {
                    return self.enter_builtin(header, span);
                }
            }
            Err(error) => self.error(
                ErrorKind::Unreadable,
                format!("cannot read `{}`: {error}", name.text),
                span,
            ),
        }
        Ok(())
    }

    pub(super) fn enter_builtin(&mut self, id: HeaderId, span: Span) -> Limited<()> {
        let header = self.sources.builtins().header(id);
        let new = self.macros.include(id, self.view);
        if !new.is_empty() {
            self.unit
                .headers
                .push((new, IncludedHeader { header: id, span }));
        }
        if header.textual {
            return self.enter_file(
                (FileId::builtin(id), Path::new(header.name).into()),
                Origin::Builtin,
                span,
            );
        }
        if !new.is_empty() {
            let view = std::mem::replace(&mut self.view, new);
            for &included in header.includes {
                self.enter_builtin(included, span)?;
            }
            self.view = view;
        }
        Ok(())
    }

    pub(super) fn enter_file(
        &mut self,
        (id, path): Reached,
        origin: Origin,
        span: Span,
    ) -> Limited<()> {
        let file = self.sources.file(id).lexed();
        let mut targets = self.view - self.once.get(&id).copied().unwrap_or_default();
        if let Some(guard) = file.guard {
            targets -= self
                .macros
                .defined_for(Token::new(TokenKind::Identifier, guard, span));
        }
        self.note_file(id);
        if targets.is_empty() {
            return Ok(());
        }
        if self.frame.depth == limits::INCLUDE_DEPTH {
            return past_limit(
                format!("includes nest more than {} deep", limits::INCLUDE_DEPTH),
                span,
            );
        }
        if let Some(token) = file.tokens.get(limits::TOKENS) {
            return past_limit(
                format!("the file has more than {} tokens", limits::TOKENS),
                token.span,
            );
        }
        self.work += file.tokens.len();
        let frame = Frame {
            id,
            path,
            file,
            origin,
            depth: self.frame.depth + 1,
            user_include: span,
        };
        let outer = (
            self.view,
            std::mem::replace(&mut self.frame, frame),
            self.at,
        );
        self.view = targets;
        for error in &file.errors {
            self.error(error.kind, &error.message, error.span);
        }
        self.read_file()?;
        (self.view, self.frame, self.at) = outer;
        Ok(())
    }

    pub(super) fn note_file(&mut self, id: FileId) {
        if !id.is_builtin() && self.files_read.insert(id) {
            self.unit.files.push(id);
        }
    }
}
