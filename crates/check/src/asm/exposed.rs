//! The registers and labels that asm declares outside braces.

use warplens_preprocess::Span;
use warplens_sema::hir::{Node, Stmt, StmtKind};

use super::names::words;

/// What the asm statements of one function declare outside braces.
#[derive(Default)]
pub(crate) struct Exposed {
    pub names: Vec<(String, Span)>,
    /// One statement may open what a later one closes.
    pub open_braces: usize,
}

impl Exposed {
    pub fn add(&mut self, text: &str, span: Span) {
        let lines = text.lines().filter_map(|line| line.split("//").next());
        for piece in lines.flat_map(|line| line.split_inclusive([';', '{', '}'])) {
            if self.open_braces == 0 {
                // `%=` and an operand make a name that differs from copy to copy.
                let fixed =
                    declared(piece).filter(|name| !name.trim_start_matches('%').contains('%'));
                self.names.extend(fixed.map(|name| (name.to_owned(), span)));
            }
            self.open_braces += usize::from(piece.ends_with('{'));
            self.open_braces = self.open_braces.saturating_sub(piece.ends_with('}').into());
        }
    }

    /// Whether this is one of the statements.
    pub fn is_at(&self, node: Node) -> bool {
        matches!(node, Node::Stmt(Stmt { kind: StmtKind::Asm(_), span })
            if self.names.iter().any(|(_, at)| at == span))
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

/// The label that a PTX statement starts with, or the registers that it declares.
fn declared(statement: &str) -> impl Iterator<Item = &str> {
    let declares_registers = statement.trim_start().starts_with(".reg");
    words(statement).filter_map(move |(start, word)| {
        let (before, after) = (
            &statement[..start],
            statement[start + word.len()..].trim_start(),
        );
        let is_label = before.trim().is_empty() && after.starts_with(':');
        let is_register = declares_registers && !before.ends_with(['.', '<']);
        (is_label || is_register).then_some(word)
    })
}
