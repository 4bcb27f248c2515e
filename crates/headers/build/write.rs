//! Collects the rows of the index, and writes them as Rust.

use std::collections::BTreeMap;
use std::fmt::Debug;

use warplens_preprocess::{BuiltinHeaders, HeaderId, Language, Token, TokenKind};

use crate::Fault;
use crate::catalog::{Catalog, Header};
use crate::conditions;
use crate::cut::{Contents, Opening};
use crate::rows::{
    CONDITIONS, DeclarationRow, Entry, HeaderRow, NameRow, NamespaceRow, Slice, first_bucket,
};

#[derive(Default)]
pub struct Index {
    text: String,
    headers: Vec<HeaderRow>,
    includes: Vec<HeaderId>,
    declarations: Vec<DeclarationRow>,
    namespaces: Vec<NamespaceRow>,
    entries: BTreeMap<String, Vec<Entry>>,
}

impl Index {
    pub fn new() -> Index {
        let global = NamespaceRow {
            path: Slice(0, 0),
            is_inline: false,
            attributes: Slice(0, 0),
        };
        Index {
            namespaces: vec![global],
            ..Index::default()
        }
    }

    pub fn add_entry(&mut self, name: &str, entry: Entry) {
        self.entries.entry(name.into()).or_default().push(entry);
    }

    pub fn add_header(&mut self, header: &Header, contents: &Contents) -> Result<(), Fault> {
        self.add_entry(&header.name, Entry::Header(header.id));
        for opening in &contents.namespaces {
            self.add_namespace(header.id, opening)?;
        }
        for (name, definition, requirement) in header.public_macros() {
            let definition = match requirement {
                "" => self.keep(definition),
                _ => self.keep(&format!("{definition}\n{requirement}")),
            };
            self.add_entry(name, Entry::Macro(header.id, definition));
        }
        let names: Vec<_> = contents
            .declarations
            .iter()
            .map(|declaration| self.keep(&declaration.names[0]))
            .collect();
        let start = self.text.len() as u32;
        if header.textual {
            self.keep(&header.source);
        }
        for (declaration, name) in contents.declarations.iter().zip(names) {
            for (circumstances, tokens) in conditions::forms(declaration.tokens)? {
                for name in &declaration.names {
                    self.add_entry(name, Entry::Declaration(self.declarations.len() as u32));
                }
                let linkage = if declaration.in_extern_c {
                    "extern \"C\" "
                } else {
                    ""
                };
                let text = self.keep(&format!("{linkage}{}", print(&tokens)));
                self.text.push('\n');
                let namespace = self.namespace(&declaration.namespace);
                self.declarations.push(DeclarationRow {
                    header: header.id,
                    namespace,
                    name,
                    text,
                    circumstances,
                });
            }
        }
        let first_include = self.includes.len() as u32;
        self.includes.extend(&header.includes);
        let row = HeaderRow {
            text: Slice(start, self.text.len() as u32),
            name: self.keep(&header.name),
            textual: header.textual,
            includes: Slice(first_include, self.includes.len() as u32),
            requires: self.keep(&header.requires),
        };
        self.headers.push(row);
        Ok(())
    }

    fn add_namespace(&mut self, header: u16, opening: &Opening) -> Result<(), Fault> {
        let id = self.namespace(&opening.path);
        self.add_entry(
            opening.path.rsplit("::").next().unwrap_or_default(),
            Entry::Namespace(header, id, !opening.attributes.is_empty()),
        );
        let index = usize::from(id);
        self.namespaces[index].is_inline |= opening.is_inline;
        if let Some(first) = opening.attributes.first() {
            let (old, new) = (
                &self.text[self.namespaces[index].attributes.range()],
                print(opening.attributes),
            );
            if !old.is_empty() && old != new {
                return Err(Fault(
                    first.span,
                    format!("elsewhere, `{}` has the attributes `{old}`", opening.path),
                ));
            }
            self.namespaces[index].attributes = self.keep(&new);
        }
        Ok(())
    }

    fn namespace(&mut self, path: &str) -> u16 {
        let known = self
            .namespaces
            .iter()
            .position(|row| &self.text[row.path.range()] == path);
        known.unwrap_or_else(|| {
            let path = self.keep(path);
            self.namespaces.push(NamespaceRow {
                path,
                is_inline: false,
                attributes: Slice(0, 0),
            });
            self.namespaces.len() - 1
        }) as u16
    }

    fn keep(&mut self, text: &str) -> Slice {
        self.text.push_str(text);
        Slice(
            (self.text.len() - text.len()) as u32,
            self.text.len() as u32,
        )
    }

    /// Every unit reads these, and would take a page fault for each if they lay between the declarations.
    fn gather_names(&mut self) {
        let headers = self.headers.iter_mut();
        let of_headers = headers.flat_map(|row| [&mut row.name, &mut row.requires]);
        for slice in of_headers.chain(self.namespaces.iter_mut().map(|row| &mut row.path)) {
            let start = self.text.len() as u32;
            self.text.extend_from_within(slice.range());
            *slice = Slice(start, self.text.len() as u32);
        }
    }

    /// The source of the tables, and the text that they refer to.
    pub fn finish(mut self, catalog: &Catalog) -> Result<(String, String), String> {
        self.gather_names();
        // A table this sparse makes most misses end at their first bucket.
        let mut buckets = vec![0u16; (self.entries.len() * 3).next_power_of_two()];
        let (mut names, mut entries) = (Vec::new(), Vec::new());
        for (name, own) in std::mem::take(&mut self.entries) {
            let first = entries.len() as u32;
            entries.extend(own);
            names.push(NameRow(
                self.keep(&name),
                Slice(first, entries.len() as u32),
            ));
            let mut bucket = first_bucket(&name, buckets.len());
            while buckets[bucket] != 0 {
                bucket = (bucket + 1) % buckets.len();
            }
            buckets[bucket] = names
                .len()
                .try_into()
                .map_err(|_| "the index has too many names")?;
        }
        let predefined = |name| catalog.find(&format!("predefined/{name}.h"));
        let conditions: Option<Vec<_>> = CONDITIONS.into_iter().map(predefined).collect();
        let conditions = conditions.ok_or("a condition has no predefined header")?;
        let tables = [
            "use Entry::*;\n".into(),
            table("HEADERS", "HeaderRow", &self.headers),
            table("CONDITION_HEADERS", "HeaderId", &conditions),
            table("INCLUDES", "HeaderId", &self.includes),
            table("DECLARATIONS", "DeclarationRow", &self.declarations),
            table("NAMESPACES", "NamespaceRow", &self.namespaces),
            table("NAMES", "NameRow", &names),
            table("ENTRIES", "Entry", &entries),
            table("BUCKETS", "u16", &buckets),
            table(
                "IMPLICIT_IN_CUDA",
                "HeaderId",
                catalog.implicit(Language::Cuda),
            ),
            table(
                "IMPLICIT_IN_HIP",
                "HeaderId",
                catalog.implicit(Language::Hip),
            ),
            table("IMPLICIT_IN_C", "HeaderId", catalog.implicit(Language::C)),
        ];
        Ok((tables.concat(), self.text))
    }
}

fn table(name: &str, row_type: &str, rows: &[impl Debug]) -> String {
    format!(
        "pub static {name}: [{row_type}; {}] = {rows:?};\n",
        rows.len()
    )
}

/// Text that lexes to the same tokens. A pragma is written `# unroll N #`.
fn print(tokens: &[Token]) -> String {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_\"'".contains(&byte);
    let is_operator = |byte: u8| b"+-*/%&|^<>=!:.".contains(&byte);
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let spelling = token.text.as_str();
        if matches!(token.kind, TokenKind::Pragma | TokenKind::PragmaEnd) {
            text.push_str(" # ");
        } else if let (Some(&last), Some(&first)) =
            (text.as_bytes().last(), spelling.as_bytes().first())
        {
            let was_adjacent =
                tokens[index - 1].span.end == token.span.start && !token.is_from_macro();
            let follows_number =
                tokens[index - 1].kind == TokenKind::Number && b"+-.".contains(&first);
            let could_join = is_word(last) && is_word(first)
                || is_operator(last) && is_operator(first)
                || follows_number;
            if token.has_space_before() || could_join && !was_adjacent {
                text.push(' ');
            }
        }
        text.push_str(spelling);
    }
    text
}
