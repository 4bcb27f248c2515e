//! Qualified names, and whether a `<` after one opens template arguments.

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
                    is_type: false,
                    segments: self.keep_all(&segments),
                    span: self.span_from(start),
                });
            }
            self.bump();
        }
    }

    fn segment(&mut self) -> Parsed<(Symbol, SegmentKind<'a>)> {
        if self.eat(sym::TILDE) {
            if self.is(sym::DECLTYPE) {
                self.bump();
                return self
                    .skip_parens()
                    .map(|_| (sym::DECLTYPE, SegmentKind::Destructor));
            }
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
            | (sym::ANY_LITERAL, sym::ANY_NAME | sym::IF, _) => 2,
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
    pub(super) fn kind_of(&mut self, name: &Name<'a>) -> NameKind {
        let has_arguments = name.segments.last().is_some_and(|last| last.args.is_some());
        if name.is_type {
            return NameKind::Type;
        }
        match self.kind_of_segments(name.global, name.segments) {
            NameKind::TypeTemplate if has_arguments => NameKind::Type,
            NameKind::ValueTemplate if has_arguments => NameKind::Value,
            kind => kind,
        }
    }

    fn kind_of_segments(&mut self, global: bool, segments: &[Segment<'a>]) -> NameKind {
        match segments.last() {
            Some(Segment {
                kind: SegmentKind::Plain,
                ..
            }) => self.kind_of_path(global, segments),
            _ => NameKind::Value,
        }
    }

    /// Decides on the `<` at the cursor ([temp.names]).
    fn opens_arguments(
        &mut self,
        global: bool,
        segments: &[Segment<'a>],
        place: Place,
    ) -> Parsed<bool> {
        let last = segments[segments.len() - 1];
        let kind = match (place, last.kind) {
            (Place::Declaration, _) | (_, SegmentKind::Destructor) => return Ok(true),
            (Place::Member, _) => NameKind::Unknown,
            _ => self.kind_of_segments(global, segments),
        };
        match kind {
            NameKind::Value | NameKind::Namespace => Ok(false),
            NameKind::Dependent | NameKind::Unknown => {
                let is_member = place == Place::Member || kind == NameKind::Dependent;
                self.reads_as_arguments(is_member.then_some(last.symbol), kind, place)
            }
            _ => Ok(true),
        }
    }

    /// For a name that lookup cannot find yet: a `member` of some class, or an undeclared one.
    fn reads_as_arguments(
        &mut self,
        member: Option<Symbol>,
        kind: NameKind,
        place: Place,
    ) -> Parsed<bool> {
        let Some(angles) = self.find_closing_angle()? else {
            return Ok(false);
        };
        if self.begins_no_expression(self.cursor.at + 1) {
            return Ok(true);
        }
        let is_called = angles.next == sym::L_PAREN;
        let is_simple = !angles.has_comma && !angles.has_logic;
        // Nobody writes `a < b > (c)` or `a < b, c > ()` and means two comparisons.
        if is_called && (is_simple || self.class_at(angles.end + 1) == sym::R_PAREN) {
            return Ok(true);
        }
        let declared = member.map_or(NameKind::Unknown, |name| self.names.member_kind(name));
        let needs_keyword = kind == NameKind::Dependent && self.in_angles;
        if declared == NameKind::Value
            || needs_keyword && !is_called
            || place == Place::Member
                && !is_called
                && angles.next != sym::COLON_COLON
                && (self.in_angles || !is_simple)
        {
            return Ok(false);
        }
        Ok(match angles.next {
            _ if is_simple || place == Place::Leading && !angles.has_logic => true,
            sym::L_PAREN => declared == NameKind::ValueTemplate || !angles.has_logic,
            sym::PLUS | sym::MINUS | sym::STAR | sym::AMP => !angles.has_logic,
            next => {
                !keyword::begins_operand(next) && !matches!(next, sym::PLUS_PLUS | sym::MINUS_MINUS)
            }
        })
    }

    /// Whether only a template argument list can go on with the token at this index.
    fn begins_no_expression(&mut self, index: usize) -> bool {
        let (first, second) = (self.class_at(index), self.class_at(index + 1));
        match first {
            sym::GT | sym::SHR => true,
            _ if matches!(second, sym::L_PAREN | sym::L_BRACE | sym::COLON_COLON) => false,
            sym::ANY_NAME => second != sym::LT && self.kind_at(index) == NameKind::Type,
            _ => first != sym::TYPENAME && keyword::begins_type(first),
        }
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
        match (self.class_at(index - 1), self.class_at(index)) {
            (_, sym::STATIC_CAST | sym::REINTERPRET_CAST | sym::CONST_CAST | sym::DYNAMIC_CAST)
            | (sym::TEMPLATE, _) => true,
            (sym::COLON_COLON | sym::DOT | sym::ARROW, sym::ANY_NAME) => {
                self.begins_no_expression(index + 2)
                    || self.names.member_kind(self.tokens[index].text) != NameKind::Value
            }
            (_, sym::ANY_NAME) => self.kind_at(index) != NameKind::Value,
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
