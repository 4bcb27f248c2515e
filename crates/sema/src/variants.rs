//! Carrying an analysis over to another class of targets, whose text differs only inside bodies.
//!
//! Most `#if`s on the target stand inside functions. Then all declarations, and every body that
//! stays the same, mean what they meant before, and only the changed bodies are analysed again.
//!
//! Nothing is ever taken back: problems and restricted uses of the earlier classes stay in the
//! program. So it holds all that a fresh analysis would find, and perhaps more.

use rustc_hash::{FxHashMap, FxHashSet};
use warplens_preprocess::{Preprocessed, Token};
use warplens_target::TargetSet;

use crate::prelude::*;
use crate::roots::Task;

/// A body, by the first of the tokens that the parser gave for it.
pub(crate) type BodyKey = *const Token;

#[derive(Default)]
pub(crate) struct Variants<'a> {
    /// The user's namespace-scope declarations.
    pub items: Vec<&'a ast::Item<'a>>,
    /// The bodies that the current class sees otherwise than the parser did.
    texts: FxHashMap<BodyKey, ast::Tokens<'a>>,
    /// Bodies that something outside them depends on, such as a constant or a result type.
    pub pinned: FxHashSet<BodyKey>,
    /// The macros whose being defined has decided something.
    pub tested_macros: FxHashSet<Symbol>,
    /// The requirements that have decided something, and the targets that meet them.
    pub tested_requirements: FxHashMap<&'a str, TargetSet>,
    /// Something was decided that is not tracked here.
    pub is_ruled_out: bool,
}

impl<'a> Variants<'a> {
    /// A function's or class's body as the current class of targets sees it.
    pub fn text(&self, body: ast::Tokens<'a>) -> ast::Tokens<'a> {
        self.texts.get(&body.as_ptr()).unwrap_or(&body)
    }
}

/// Declarations, and the text that they were read from.
#[derive(Clone, Copy)]
pub(crate) struct Parsed<'a, 'i> {
    pub text: ast::Tokens<'a>,
    pub items: &'i [&'a ast::Item<'a>],
}

#[derive(Clone, Copy)]
enum Part<'a> {
    /// From its member initialisers or opening brace, to its closing brace.
    Function(ast::Tokens<'a>),
    /// What stands between its braces.
    Class(ast::Tokens<'a>),
}

/// The new text of each body that differs from what the parser saw.
type Differences<'n> = Vec<(BodyKey, &'n [Token])>;

impl<'a> Sema<'a> {
    /// Whether the program now stands for `unit`. If not, it is good for nothing any more.
    pub fn carry_over(&mut self, unit: &Preprocessed) -> bool {
        let old = Parsed {
            text: &self.unit.tokens,
            items: &self.variants.items,
        };
        let mut differences = Vec::new();
        if !self.has_same_surroundings(unit)
            || !self.find_differences(old, &unit.tokens, &mut differences)
        {
            return false;
        }
        let changed = self.replace_texts(differences);
        if !changed.is_disjoint(&self.variants.pinned) {
            return false;
        }
        self.program.targets = unit.targets;
        for id in (0..self.functions.len() as u32).map(FunctionId) {
            if self[id].text.is_some_and(|text| changed.contains(&text)) {
                self.analyze_again(id);
            }
        }
        self.analyze_roots();
        self.may_carry_over()
    }

    fn may_carry_over(&self) -> bool {
        let is_harmless = |problem: &Problem| problem.kind == ProblemKind::Untranslatable;
        !self.variants.is_ruled_out
            && self.split.is_none()
            && self.program.problems.iter().all(is_harmless)
    }

    fn has_same_surroundings(&self, unit: &Preprocessed) -> bool {
        let (old, both) = (self.unit, self.program.targets | unit.targets);
        let is_met_alike = |&meeting| both.is_subset(meeting) || !both.intersects(meeting);
        let is_defined_alike = |&name| old.is_macro_defined(name) == unit.is_macro_defined(name);
        self.may_carry_over()
            && old.headers == unit.headers
            && old.missing_includes == unit.missing_includes
            && self.variants.tested_requirements.values().all(is_met_alike)
            && self.variants.tested_macros.iter().all(is_defined_alike)
    }

    /// Whether `new` differs only inside bodies that can be exchanged.
    fn find_differences<'n>(
        &self,
        Parsed { mut text, items }: Parsed<'a, '_>,
        mut new: &'n [Token],
        differences: &mut Differences<'n>,
    ) -> bool {
        for part in items.iter().filter_map(|item| body_of(item)) {
            let (Part::Function(body) | Part::Class(body)) = part;
            let Some(start) = body.first().and_then(|first| text.element_offset(first)) else {
                continue;
            };
            let rest = new.strip_prefix(&text[..start]);
            let Some((other, after)) = rest.and_then(|rest| split_counterpart(part, rest)) else {
                return false;
            };
            let is_same = other == body;
            let is_exchangeable = match self.parsed_members.get(&body.as_ptr()) {
                Some(&members) => self.find_differences(members, other, differences),
                None => is_same || self.look_alike(body, other),
            };
            if !is_exchangeable {
                return false;
            }
            differences.extend((!is_same).then_some((body.as_ptr(), other)));
            (text, new) = (&text[start + body.len()..], after);
        }
        text == new
    }

    /// Whether the search for device code, which goes by tokens alone, takes two texts the same way.
    fn look_alike(&self, old: ast::Tokens, new: ast::Tokens) -> bool {
        self.marks_device_code(old) == self.marks_device_code(new)
            && !self.launchers.are_named_in(old)
            && !self.launchers.are_named_in(new)
    }

    /// Gives the bodies whose text is not the one that the previous class saw.
    fn replace_texts(&mut self, differences: Differences) -> FxHashSet<BodyKey> {
        let mut previous = std::mem::take(&mut self.variants.texts);
        let mut changed = FxHashSet::default();
        for (body, text) in differences {
            let kept = previous.remove(&body).filter(|&kept| kept == text);
            changed.extend(kept.is_none().then_some(body));
            let text = kept.unwrap_or_else(|| self.slice(text));
            self.variants.texts.insert(body, text);
        }
        changed.extend(previous.into_keys());
        changed
    }

    fn analyze_again(&mut self, id: FunctionId) {
        (self[id].analysis, self[id].body) = (Lazy::Pending, None);
        if self[id].is_required {
            self.tasks.push_back(Task::Device(id));
        }
        if self[id].is_scanned {
            self.tasks.push_back(Task::Host(id));
        }
    }
}

fn body_of<'a>(item: &ast::Item<'a>) -> Option<Part<'a>> {
    let ast::ItemKind::Declaration(declaration) = item.kind else {
        return None;
    };
    match (declaration.base.kind, declaration.declarators) {
        (
            ast::TypeKind::Class(ast::Class {
                body: Some(body), ..
            }),
            _,
        ) => Some(Part::Class(body)),
        (
            _,
            [
                ast::Declarator {
                    init: ast::Initializer::Body(body),
                    ..
                },
            ],
        ) => Some(Part::Function(body)),
        _ => None,
    }
}

/// Cuts off the start of `new` that the parser would take for the same body.
fn split_counterpart<'n>(part: Part, new: &'n [Token]) -> Option<(&'n [Token], &'n [Token])> {
    let end = match part {
        Part::Class(_) => enclosing_brace(new.iter(), sym::L_BRACE, sym::R_BRACE)?,
        Part::Function(body) => {
            let inside = body.iter().rev().skip(1);
            let start = body.len() - 1 - enclosing_brace(inside, sym::R_BRACE, sym::L_BRACE)?;
            let inside = new.strip_prefix(&body[..start])?.iter();
            start + enclosing_brace(inside, sym::L_BRACE, sym::R_BRACE)? + 1
        }
    };
    Some(new.split_at(end))
}

/// How many tokens stand before the first `closing` that has no `opening` among them.
fn enclosing_brace<'t>(
    mut tokens: impl Iterator<Item = &'t Token>,
    opening: Symbol,
    closing: Symbol,
) -> Option<usize> {
    let mut depth = 1;
    let count = tokens.position(|token| {
        depth += usize::from(token.text == opening);
        depth -= usize::from(token.text == closing);
        depth == 0 || depth > warplens_syntax::limits::NESTING
    });
    count.filter(|_| depth == 0)
}
