//! Reads requirements.

use std::fmt;

use crate::requirement::{Atom, Node, Spelling};
use crate::toolkit::major_minor;
use crate::{Feature, Suffix, Target, TargetSet};

/// Keeps the recursion over a requirement shallow, whoever wrote it.
const MAX_NESTING: usize = 32;

/// Text that is not a requirement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequirementError {
    text: String,
    problem: String,
}

pub(crate) fn requirement(text: &str) -> Result<Node, RequirementError> {
    let mut parser = Parser { rest: text };
    let parsed = parser
        .disjunction(0)
        .and_then(|node| match parser.rest.trim() {
            "" => Ok(node),
            rest => Err(format!("unexpected `{rest}`")),
        });
    parsed.map_err(|problem| RequirementError {
        text: text.into(),
        problem,
    })
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, punctuation: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest
            .strip_prefix(punctuation)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// disjunction = conjunction ("|" conjunction)*
    fn disjunction(&mut self, depth: usize) -> Result<Node, String> {
        let mut terms = vec![self.conjunction(depth)?];
        while self.eat('|') {
            terms.push(self.conjunction(depth)?);
        }
        Ok(Node::joined(terms, Node::Any))
    }

    /// conjunction = operand ("&" operand)*
    fn conjunction(&mut self, depth: usize) -> Result<Node, String> {
        let mut terms = vec![self.operand(depth)?];
        while self.eat('&') {
            terms.push(self.operand(depth)?);
        }
        Ok(Node::joined(terms, Node::All))
    }

    /// operand = "!" operand | "(" disjunction ")" | word
    fn operand(&mut self, depth: usize) -> Result<Node, String> {
        if depth > MAX_NESTING {
            return Err(format!("nested more than {MAX_NESTING} deep"));
        }
        if self.eat('!') {
            return Ok(Node::Not(Box::new(self.operand(depth + 1)?)));
        }
        if self.eat('(') {
            let inner = self.disjunction(depth + 1)?;
            return if self.eat(')') {
                Ok(inner)
            } else {
                Err("missing `)`".into())
            };
        }
        let ends_word = |c: char| c.is_whitespace() || "&|!()".contains(c);
        let (word, rest) = self
            .rest
            .split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
        self.rest = rest;
        match word {
            "" => Err("a term is missing".into()),
            "any" => Ok(Node::All(Vec::new())),
            "never" => Ok(Node::Any(Vec::new())),
            _ => atom(word)
                .map(Node::Atom)
                .ok_or_else(|| format!("unknown term `{word}`")),
        }
    }
}

fn atom(word: &str) -> Option<Atom> {
    if let Some(version) = word.strip_prefix("ptx") {
        return version.strip_suffix('+')?.parse().ok().map(Atom::Ptx);
    }
    if let Some(version) = word.strip_prefix("cuda") {
        let (major, minor) = major_minor(version.strip_suffix('+')?)?;
        return Some(Atom::Cuda(major, minor));
    }
    let spelling = match word {
        "wave32" => return Some(Atom::Wave(32)),
        "wave64" => return Some(Atom::Wave(64)),
        "nvidia" => Spelling::Nvidia,
        "amd" => Spelling::Amd,
        _ => target_spelling(word).or_else(|| Feature::from_name(word).map(Spelling::Feature))?,
    };
    Some(Atom::Targets(spelling, spelling.targets()))
}

/// The targets of `gfx942`, `gfx942+` or `gfx908..gfx950`.
pub(crate) fn target_atom(word: &str) -> Option<TargetSet> {
    target_spelling(word).map(Spelling::targets)
}

fn target_spelling(word: &str) -> Option<Spelling> {
    let is_bound = |it: &Target| it.suffix() == Suffix::None && !TargetSet::generic().contains(*it);
    let bound = |name| Target::from_name(name).filter(is_bound);
    if let Some(name) = word.strip_suffix('+') {
        return bound(name).map(Spelling::From);
    }
    if let Some((low, high)) = word.split_once("..") {
        let (low, high) = (bound(low)?, bound(high)?);
        return (low.vendor() == high.vendor() && low < high)
            .then_some(Spelling::Between(low, high));
    }
    Target::from_name(word).map(Spelling::Named)
}

impl Spelling {
    fn targets(self) -> TargetSet {
        match self {
            Self::Nvidia => TargetSet::nvidia(),
            Self::Amd => TargetSet::amd(),
            Self::Named(target) => match target.suffix() {
                Suffix::None => target.variants(),
                Suffix::Family => target.family(),
                Suffix::Architecture => target.into(),
            },
            Self::From(low) => TargetSet::from_on(low).with_generic(),
            Self::Between(low, high) => {
                (TargetSet::matching(|target| (low..high).contains(&target)) | high.variants())
                    .with_generic()
            }
            Self::Feature(feature) => feature.targets(),
        }
    }
}

impl fmt::Display for RequirementError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "in the requirement `{}`: {}", self.text, self.problem)
    }
}

impl std::error::Error for RequirementError {}
