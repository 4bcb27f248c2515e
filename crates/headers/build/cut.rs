//! Cuts a header's tokens into declarations at namespace scope, by their brackets alone.

use warplens_preprocess::{Token, TokenKind, sym};

use crate::Fault;
use crate::names::{self, group_length};

#[derive(Default)]
pub struct Contents<'a> {
    pub namespaces: Vec<Opening<'a>>,
    pub declarations: Vec<Declaration<'a>>,
}

pub struct Opening<'a> {
    pub path: String,
    pub is_inline: bool,
    pub attributes: &'a [Token],
}

pub struct Declaration<'a> {
    pub namespace: String,
    pub in_extern_c: bool,
    pub names: Vec<String>,
    pub tokens: &'a [Token],
}

pub fn cut(tokens: &[Token]) -> Result<Contents<'_>, Fault> {
    let mut contents = Contents::default();
    contents.add_scope(tokens, "", false)?;
    Ok(contents)
}

impl<'a> Contents<'a> {
    fn add_scope(
        &mut self,
        mut tokens: &'a [Token],
        namespace: &str,
        in_extern_c: bool,
    ) -> Result<(), Fault> {
        while let Some(first) = tokens.first() {
            let fault = |message: &str| Fault(first.span, message.into());
            let text = |index: usize| tokens.get(index).map_or(sym::EMPTY, |token| token.text);
            let head = tokens
                .iter()
                .position(|token| matches!(token.text, sym::L_BRACE | sym::SEMI | sym::EQ))
                .unwrap_or(0);
            let is_namespace = text(usize::from(first.text == sym::INLINE)) == sym::NAMESPACE;
            let is_linkage =
                first.text == sym::EXTERN && head == 2 && tokens[1].kind == TokenKind::String;
            let length = if first.text == sym::SEMI {
                1
            } else if text(head) == sym::L_BRACE && (is_namespace || is_linkage) {
                let end = head
                    + group_length(&tokens[head..])
                        .ok_or_else(|| fault("this block is never closed"))?;
                let inner = &tokens[head + 1..end - 1];
                if is_linkage {
                    self.add_scope(inner, namespace, text(1).as_str() == "\"C\"")?;
                } else {
                    let path = self
                        .open(&tokens[..head], namespace)
                        .ok_or_else(|| fault("a namespace needs a name"))?;
                    self.add_scope(inner, &path, in_extern_c)?;
                }
                end
            } else {
                let (names, length) = names::declared(tokens).map_err(fault)?;
                self.declarations.push(Declaration {
                    namespace: namespace.into(),
                    in_extern_c,
                    names,
                    tokens: &tokens[..length],
                });
                length
            };
            tokens = &tokens[length..];
        }
        Ok(())
    }

    /// Records `inline namespace ATTRIBUTES a::b`, and gives the path of `b`.
    fn open(&mut self, head: &'a [Token], outer: &str) -> Option<String> {
        let is_inline = head[0].text == sym::INLINE;
        let rest = &head[1 + usize::from(is_inline)..];
        let (attributes, names) = rest.split_at(names::attributes_length(rest));
        let mut path = outer.to_string();
        for name in names.split(|token| token.text == sym::COLON_COLON) {
            let [name] = name else { return None };
            path = if path.is_empty() {
                name.text.to_string()
            } else {
                format!("{path}::{}", name.text)
            };
            self.namespaces.push(Opening {
                path: path.clone(),
                is_inline,
                attributes: &[],
            });
        }
        self.namespaces.last_mut()?.attributes = attributes;
        Some(path)
    }
}
