//! What stands at an editor's cursor. Only tokens are read, so it works in half-typed code.

use std::ops::Range;

use warplens_db::Builtin;
use warplens_preprocess::{FileId, Token, TokenKind, sym, tokenize};

use super::{Entry, callable, functions, instructions};

/// Fewer letters match half of the database.
const SHORTEST_PREFIX: usize = 2;

/// The builtin, CUDA function or asm instruction at a byte of `text`.
pub fn subject_at(text: &str, offset: usize) -> Option<(Range<usize>, Vec<Entry>)> {
    let tokens = tokenize(text, FileId::NONE, 0);
    let touches = |token: &Token| {
        let range = token.span.range();
        range.contains(&offset) || (range.end == offset && token.kind == TokenKind::Identifier)
    };
    let index = tokens.iter().position(touches)?;
    let (range, entries) = match tokens[index].kind {
        TokenKind::String => in_asm(text, &tokens, index, offset)?,
        _ => (tokens[index].span.range(), named_by(&tokens[..=index])),
    };
    (!entries.is_empty()).then_some((range, entries))
}

/// The overloads of the innermost known call that is open at a byte, and the argument's number.
pub fn call_at(text: &str, offset: usize) -> Option<(Vec<Entry>, usize)> {
    let tokens = tokenize(text.get(..offset)?, FileId::NONE, 0);
    let (mut depth, mut commas) = (0_usize, 0);
    for (index, token) in tokens.iter().enumerate().rev() {
        match token.text {
            sym::R_PAREN | sym::R_BRACKET | sym::R_BRACE => depth += 1,
            sym::L_PAREN | sym::L_BRACKET | sym::L_BRACE if depth > 0 => depth -= 1,
            sym::L_PAREN | sym::L_BRACKET | sym::L_BRACE => {
                let entries = named_by(&tokens[..index]);
                if token.text == sym::L_PAREN && !entries.is_empty() {
                    return Some((entries, commas));
                }
                commas = 0;
            }
            sym::COMMA if depth == 0 => commas += 1,
            sym::SEMI => break,
            _ => {}
        }
    }
    None
}

/// The builtins and CUDA functions that complete the name before a byte, and where it starts.
pub fn completions_at(text: &str, offset: usize) -> Option<(usize, Vec<Entry>)> {
    let tokens = tokenize(text.get(..offset)?, FileId::NONE, 0);
    let word = tokens.last().filter(|it| it.span.range().end == offset)?;
    let prefix = word.text.as_str();
    if prefix.len() < SHORTEST_PREFIX || !is_free_name(&tokens) {
        return None;
    }
    let builtins = Builtin::all().filter(|it| it.name().starts_with(prefix) && !it.is_intrinsic());
    let entries = (builtins.map(Entry::of_builtin)).chain(functions::starting_with(prefix));
    Some((word.span.range().start, entries.collect()))
}

pub(crate) fn is_asm(token: &Token) -> bool {
    matches!(token.text.as_str(), "asm" | "__asm" | "__asm__")
}

/// Whether the last token is a name, and no member's.
fn is_free_name(tokens: &[Token]) -> bool {
    let is_member =
        matches!(tokens, [.., access, _] if matches!(access.text, sym::DOT | sym::ARROW));
    !is_member
        && tokens
            .last()
            .is_some_and(|it| it.kind == TokenKind::Identifier)
}

/// What the last token names.
fn named_by(tokens: &[Token]) -> Vec<Entry> {
    match tokens.last() {
        Some(name) if is_free_name(tokens) => callable(name.text.as_str()),
        _ => Vec::new(),
    }
}

/// `tokens[index]` is the string under the cursor.
fn in_asm(
    text: &str,
    tokens: &[Token],
    index: usize,
    offset: usize,
) -> Option<(Range<usize>, Vec<Entry>)> {
    let is_string = |token: &Token| token.kind == TokenKind::String;
    let open = tokens[..index]
        .iter()
        .rposition(|token| matches!(token.text, sym::L_PAREN | sym::COLON | sym::SEMI))?;
    // A qualifier such as `volatile` may stand between the keyword and the bracket.
    if tokens[open].text != sym::L_PAREN || !tokens[open.saturating_sub(2)..open].iter().any(is_asm)
    {
        return None;
    }
    let first = tokens[..index].iter().rposition(|it| !is_string(it))? + 1;
    let (ptx, origins) = template(text, tokens[first..].iter().take_while(|it| is_string(it)));
    let at = origins.partition_point(|&origin| origin < offset);
    let (range, entries) = if ptx.starts_with("llvm.") {
        let rows = Builtin::from_intrinsic(&ptx).into_iter();
        (0..ptx.len(), rows.map(Entry::of_builtin).collect())
    } else {
        instructions::instruction_at(&ptx, at).or_else(|| {
            let instruction = warplens_ptx::read(&ptx).find(|it| it.range.contains(&at))?;
            Some((
                instruction.mnemonic_range(),
                instructions::named(&instruction.mnemonic()).0,
            ))
        })?
    };
    let last = origins.get(range.end.checked_sub(1)?)?;
    Some((*origins.get(range.start)?..last + 1, entries))
}

/// The text that adjacent strings give to the assembler, and where each byte of it was written.
fn template<'a>(text: &str, strings: impl Iterator<Item = &'a Token>) -> (String, Vec<usize>) {
    let (mut ptx, mut origins) = (String::new(), Vec::new());
    for string in strings {
        let range = string.span.range();
        let mut bytes = (range.start..).zip(text[range].bytes()).peekable();
        bytes.find(|&(_, byte)| byte == b'"');
        while let Some((origin, byte)) = bytes.next() {
            ptx.push(match byte {
                b'"' => break,
                b'\\' if bytes.next().is_some_and(|(_, next)| next == b'n') => '\n',
                b'\\' | 0x80.. => ' ',
                b'%' if bytes.next_if(|&(_, next)| next == b'%').is_some() => '%',
                _ => byte.into(),
            });
            origins.push(origin);
        }
    }
    (ptx, origins)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `$` marks the cursor.
    fn split(marked: &str) -> (String, usize) {
        (marked.replace('$', ""), marked.find('$').unwrap())
    }

    fn subject(marked: &str) -> Option<String> {
        let (text, offset) = split(marked);
        let (_, entries) = subject_at(&text, offset)?;
        Some(entries[0].name.clone())
    }

    #[test]
    fn names_count_only_in_code() {
        assert_eq!(subject("x = __nvvm_ma$pa(p, 1);").unwrap(), "__nvvm_mapa");
        for elsewhere in ["// __nvvm_ma$pa", "a.atomic$Add(1)", r#"puts("ex$it;")"#] {
            assert_eq!(subject(elsewhere), None, "{elsewhere}");
        }
    }

    #[test]
    fn an_instruction_may_span_strings() {
        let source = r#"asm volatile("exit;\n\t" "redux.s$ync." "add.s32 %0, %1, 1;" : "=r"(x));"#;
        assert_eq!(subject(source).unwrap(), "redux.sync.add.s32");
    }

    #[test]
    fn commas_of_inner_calls_do_not_count() {
        let (text, offset) = split("__nvvm_mapa(f(a, b), g(1, $");
        let (entries, argument) = call_at(&text, offset).unwrap();
        assert_eq!((entries[0].name.as_str(), argument), ("__nvvm_mapa", 1));
    }
}
