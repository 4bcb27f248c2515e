//! The warning for a module that has no kernel because none of its templates is instantiated.

use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::{Preprocessed, Token, sym};
use warplens_sema::hir::{ExecutionSpace, Program};

pub(crate) fn warning(unit: &Preprocessed, program: &Program) -> Option<Diagnostic> {
    if (program.roots.iter()).any(|&root| program[root].space == ExecutionSpace::Kernel) {
        return None;
    }
    let tokens = unit.tokens();
    let is_own = |at: &usize| tokens[*at].text == sym::GLOBAL && !unit.is_system(tokens[*at].span);
    let name = (0..tokens.len())
        .filter(is_own)
        .find_map(|at| template_name(tokens, at))?;
    let text = name.text.as_str();
    let message = format!("the output has no kernel, because nothing instantiates `{text}`");
    let help = format!("instantiate it, as in `template __global__ void {text}<...>(...);`");
    let diagnostic = Diagnostic::new(Code::NoKernel, name.span, program.targets, message);
    Some(diagnostic.with_name(text).with_help(help))
}

/// The name of the template whose definition holds the `__global__` at this index, if there is one.
fn template_name(tokens: &[Token], global: usize) -> Option<&Token> {
    let ends = |token: &Token| matches!(token.text.as_str(), ";" | "{" | "}");
    let before = tokens[..global].iter().rev();
    before
        .take_while(|it| !ends(it))
        .find(|it| it.text == sym::TEMPLATE)?;
    let end = global + tokens[global..].iter().position(ends)?;
    let mut depth = 0;
    // The parameters are the last parentheses; those of attributes come before the name.
    let open = (global..end).rev().find(|&at| {
        let text = tokens[at].text.as_str();
        depth += i32::from(text == ")") - i32::from(text == "(");
        depth == 0 && text == "("
    })?;
    (tokens[end].text.as_str() == "{").then(|| &tokens[open - 1])
}
