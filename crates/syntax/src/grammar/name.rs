//! Qualified names, and whether a `<` after one opens template arguments.

use smallvec::SmallVec;
use warplens_preprocess::{Symbol, TokenKind, sym};

use super::{Cause, Grammar, List, Parsed, keyword};
use crate::NameKind;
use crate::ast::{Name, Segment, SegmentKind};

/// What the place of a name says about a `<` in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Only a type or a declared name can stand here, so `<` is never an operator.
    Declaration,
    /// A comparison is possible but unlikely, as at the start of a statement.
    Leading,
    Operand,
    /// After `.` or `->`, where `Names` cannot help.
    Member,
}

/// Tokens that the search for a closing `>` looks at before it gives up.
const LONGEST_SEARCH: usize = 2_000;

impl<'a> Grammar<'a, '_> {
    pub(super) fn is_at_name(&self) -> bool {
        self.is(sym::ANY_NAME) || self.is(sym::COLON_COLON) && !self.is_c
    }

    pub(super) fn name(&mut self, place: Place) -> Parsed<Name<'a>> {
        if !matches!(self.ahead(1), sym::COLON_COLON | sym::LT)
            && let Some(name) = self.plain_name()
        {
            return Ok(name);
        }
        let start = self.cursor.at;
        let global = !self.is_c && self.eat(sym::COLON_COLON);
        self.name_from(start, global, None, place)
    }

    /// Reads the segments after `first` and its `::`, or all of them.
    pub(super) fn name_from(
        &mut self,
        start: usize,
        global: bool,
        first: Option<Segment<'a>>,
        place: Place,
    ) -> Parsed<Name<'a>> {
        let mut segments = List::from_slice(first.as_slice());
        loop {
            let is_marked = self.eat(sym::TEMPLATE);
            let (symbol, kind) = self.segment()?;
            segments.push(Segment {
                symbol,
                kind,
                args: None,
            });
            if self.is(sym::LT)
                && !self.is_c
                && (is_marked || self.opens_arguments(global, &segments, place)?)
            {
                let last = segments.len() - 1;
                segments[last].args = Some(self.template_arguments()?);
            }
            let continues = matches!(
                self.ahead(1),
                sym::ANY_NAME | sym::TEMPLATE | sym::OPERATOR | sym::TILDE
            );
            if !(self.is(sym::COLON_COLON) && continues && !self.is_c) {
                return Ok(Name {
                    global,
                    segments: self.keep_all(&segments),
                    span: self.span_from(start),
                });
            }
            self.bump();
        }
    }

    fn segment(&mut self) -> Parsed<(Symbol, SegmentKind<'a>)> {
        if self.eat(sym::TILDE) {
            return Ok((self.identifier()?, SegmentKind::Destructor));
        }
        if !self.eat(sym::OPERATOR) {
            return Ok((self.identifier()?, SegmentKind::Plain));
        }
        if keyword::begins_type(self.peek()) || self.is_at_name() {
            return Ok((
                sym::OPERATOR,
                SegmentKind::Conversion(self.type_without_suffixes()?),
            ));
        }
        let start = self.cursor.at;
        let length = match (self.peek(), self.ahead(1), self.ahead(2)) {
            (sym::NEW | sym::DELETE, sym::L_BRACKET, sym::R_BRACKET) => 3,
            (sym::L_PAREN, sym::R_PAREN, _)
            | (sym::L_BRACKET, sym::R_BRACKET, _)
            | (sym::ANY_LITERAL, sym::ANY_NAME, _) => 2,
            (sym::NEW | sym::DELETE, ..) => 1,
            _ if self.token().kind == TokenKind::Punct => 1,
            _ => return self.fail(Cause::Expected("an operator")),
        };
        self.seek(start + length);
        let spelling: String = self.tokens[start - 1..start + length]
            .iter()
            .map(|token| token.text.as_str())
            .collect();
        Ok((Symbol::new(&spelling), SegmentKind::Plain))
    }

    /// What a whole name is. With template arguments, a template counts as what it gives.
    pub(super) fn kind_of(&mut self, name: &Name) -> NameKind {
        let has_arguments = name.segments.last().is_some_and(|last| last.args.is_some());
        match self.kind_of_segments(name.global, name.segments) {
            NameKind::TypeTemplate if has_arguments => NameKind::Type,
            NameKind::ValueTemplate if has_arguments => NameKind::Value,
            kind => kind,
        }
    }

    fn kind_of_segments(&mut self, global: bool, segments: &[Segment]) -> NameKind {
        let Some((last, qualifiers)) = segments.split_last() else {
            return NameKind::Unknown;
        };
        if !matches!(last.kind, SegmentKind::Plain) {
            return NameKind::Value;
        }
        if qualifiers
            .iter()
            .any(|segment| segment.args.is_some() || !matches!(segment.kind, SegmentKind::Plain))
        {
            return NameKind::Unknown;
        }
        let path: SmallVec<[Symbol; 8]> = segments.iter().map(|segment| segment.symbol).collect();
        self.kind_of_path(global, &path)
    }

    /// Decides on the `<` at the cursor.
    fn opens_arguments(
        &mut self,
        global: bool,
        segments: &[Segment],
        place: Place,
    ) -> Parsed<bool> {
        let kind = match place {
            Place::Declaration => return Ok(true),
            Place::Member => NameKind::Unknown,
            _ => self.kind_of_segments(global, segments),
        };
        match kind {
            NameKind::Type | NameKind::TypeTemplate | NameKind::ValueTemplate => Ok(true),
            NameKind::Value | NameKind::Namespace => Ok(false),
            NameKind::Unknown => self.looks_like_arguments(place),
        }
    }

    fn looks_like_arguments(&mut self, place: Place) -> Parsed<bool> {
        let open = self.cursor.at;
        let Some(angles) = self.find_closing_angle()? else {
            return Ok(false);
        };
        let (less, first) = (self.tokens[open], self.tokens[open + 1]);
        let first_class = self.ahead(1);
        if keyword::begins_type(first_class)
            && !matches!(self.ahead(2), sym::L_PAREN | sym::L_BRACE)
            && first_class != sym::TYPENAME
        {
            return Ok(true);
        }
        // In `A<T::n < 3>`, the `>` that was found is not this name's.
        let is_spaced = less.has_space_before()
            && first.has_space_before()
            && (first.span.start <= less.span.end + 1 || first.is_from_macro());
        let is_qualified =
            place == Place::Member || open >= 2 && self.class_at(open - 2) == sym::COLON_COLON;
        if self.in_angles && is_spaced && (is_qualified || first_class == sym::ANY_LITERAL) {
            // A template after it may well be that of another `B<T>::n`.
            return Ok(first_class == sym::ANY_NAME && self.kind_at(open + 1) == NameKind::Type);
        }
        // Nobody writes `a < b > c` and means two comparisons.
        if !angles.has_comma && !angles.has_logic
            || place == Place::Leading && !(angles.has_logic && is_spaced)
        {
            return Ok(true);
        }
        Ok(match angles.next {
            sym::L_PAREN if self.class_at(angles.end + 1) == sym::R_PAREN => true,
            sym::L_PAREN | sym::PLUS | sym::MINUS | sym::STAR | sym::AMP => {
                !(is_spaced || place == Place::Member && angles.has_logic)
            }
            next => {
                !keyword::begins_operand(next) && !matches!(next, sym::PLUS_PLUS | sym::MINUS_MINUS)
            }
        })
    }

    /// Looks for the `>` that would close the `<` at the cursor.
    fn find_closing_angle(&mut self) -> Parsed<Option<Angles>> {
        let mut angles = Angles {
            end: self.cursor.at + 1,
            next: sym::EMPTY,
            has_comma: false,
            has_logic: false,
        };
        let mut depth = 1;
        for _ in 0..LONGEST_SEARCH {
            let at = angles.end;
            let (before, class, next) = (
                self.class_at(at - 1),
                self.class_at(at),
                self.class_at(at + 1),
            );
            angles.end += 1;
            self.burn(1)?;
            match class {
                sym::L_BRACE
                    if !matches!(before, sym::ANY_NAME | sym::GT | sym::SHR | sym::R_PAREN)
                        && !keyword::is_fundamental(before) =>
                {
                    return Ok(None);
                }
                sym::L_PAREN | sym::L_BRACKET | sym::L_BRACE => match self.group_end(at)? {
                    Some(end) => angles.end = end,
                    None => return Ok(None),
                },
                sym::LT => depth += usize::from(self.may_be_template(at - 1)),
                sym::GT => depth -= 1,
                sym::SHR if depth >= 2 => depth -= 2,
                // Its second half closes something else, or else it is a shift.
                sym::SHR
                    if self.in_angles || !keyword::begins_operand(next) && next != sym::L_PAREN =>
                {
                    return Ok(Some(Angles {
                        next: sym::GT,
                        ..angles
                    }));
                }
                sym::COMMA => angles.has_comma |= depth == 1,
                sym::AMP_AMP
                | sym::PIPE_PIPE
                | sym::QUESTION
                | sym::AMP
                | sym::PIPE
                | sym::CARET
                | sym::EQ_EQ
                | sym::NE => {
                    angles.has_logic |= depth == 1
                        && !matches!(next, sym::GT | sym::SHR | sym::COMMA | sym::ELLIPSIS);
                }
                sym::COLON if !angles.has_logic && depth == 1 => return Ok(None),
                sym::R_PAREN | sym::R_BRACKET | sym::R_BRACE | sym::SEMI | sym::EQ | sym::EMPTY => {
                    return Ok(None);
                }
                _ => {}
            }
            if depth == 0 {
                return Ok(Some(Angles { next, ..angles }));
            }
        }
        Ok((depth > 1 && !angles.has_logic).then_some(angles))
    }

    /// A first guess at whether the token before a `<` names a template.
    fn may_be_template(&mut self, index: usize) -> bool {
        match self.class_at(index) {
            sym::STATIC_CAST | sym::REINTERPRET_CAST | sym::CONST_CAST | sym::DYNAMIC_CAST => true,
            sym::ANY_NAME
                if matches!(
                    self.class_at(index - 1),
                    sym::COLON_COLON | sym::DOT | sym::ARROW
                ) =>
            {
                let [less, first] = [1, 2].map(|ahead| self.tokens.get(index + ahead).copied());
                !less.zip(first).is_some_and(|(less, first)| {
                    less.has_space_before() && first.span.start == less.span.end + 1
                })
            }
            sym::ANY_NAME => self.kind_at(index) != NameKind::Value,
            _ => false,
        }
    }
}

/// What lies between a `<` and the `>` that would close it.
struct Angles {
    /// The index after the `>`, and the class of what follows.
    end: usize,
    next: Symbol,
    has_comma: bool,
    /// An operator that binds less tightly than a comparison.
    has_logic: bool,
}
