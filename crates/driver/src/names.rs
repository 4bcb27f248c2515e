//! Name expressions, such as `scale<float>` or `&table`. Each becomes the initialiser of a variable
//! after the source, which instantiates what it names and leads to its symbol.

use std::path::Path;

use warplens_diagnostic::{Code, Diagnostic};
use warplens_lower::NAME_HOLDER;
use warplens_preprocess::{FileId, Sources, Span};
use warplens_sema::hir::Program;

use crate::Flags;

/// What messages call the generated text.
pub(crate) const FILE_NAME: &str = "<name expressions>";

/// The text that is read after the source, with one line for each expression.
pub(crate) fn epilogue(sources: &Sources, flags: &Flags) -> Option<FileId> {
    let line = |(number, expression): (usize, &String)| {
        let expression = expression.replace(['\r', '\n'], " ");
        format!("static __device__ const auto {NAME_HOLDER}{number} = ({expression});\n")
    };
    let text: String = flags
        .name_expressions
        .iter()
        .enumerate()
        .map(line)
        .collect();
    if text.is_empty() {
        return None;
    }
    let known = sources.load(Path::new(FILE_NAME)).ok();
    let known = known.filter(|&file| sources.file(file).text() == text);
    Some(known.unwrap_or_else(|| sources.add(FILE_NAME, text)))
}

/// Each expression with its symbol.
pub(crate) fn lowered(
    program: &Program,
    flags: &Flags,
) -> Result<Vec<(String, String)>, Vec<Diagnostic>> {
    let (mut names, mut errors) = (Vec::new(), Vec::new());
    let found = warplens_lower::named_symbols(program);
    for (number, expression) in flags.name_expressions.iter().enumerate() {
        match found.get(&number) {
            Some((_, Some(symbol))) => names.push((expression.clone(), symbol.clone())),
            other => {
                let message = format!(
                    "the name expression `{expression}` is no address of a kernel or of a device variable"
                );
                let span = other.map_or(Span::NONE, |it| it.0);
                errors.push(Diagnostic::new(
                    Code::InvalidCode,
                    span,
                    program.targets,
                    message,
                ));
            }
        }
    }
    if errors.is_empty() {
        Ok(names)
    } else {
        Err(errors)
    }
}
