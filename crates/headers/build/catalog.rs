//! Reads the headers and their directives, and preprocesses each with the macros of those that it
//! includes. The catalog serves as the preprocessor's built-in headers, so no header is read twice.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU16, Ordering};

use warplens_preprocess::{
    BuiltinHeader, BuiltinHeaders, FileId, HeaderId, Language, NoBuiltins, NoFiles, Options,
    SourceFile, Sources, Span, Token, TokenKind, literal, preprocess, spell, sym,
};
use warplens_target::{Requirement, Selection, TargetSet};

use crate::Fault;

/// Macros with this prefix are not visible to users.
const PRIVATE_PREFIX: &str = "WL_";

#[derive(Default)]
pub struct Header {
    pub id: u16,
    pub name: String,
    pub source: String,
    pub textual: bool,
    pub includes: Vec<HeaderId>,
    pub requires: String,
    /// What follows `#define`, by the macro's name. A textual header has none here.
    macros: BTreeMap<&'static str, String>,
    /// Those that only some toolkits have. They never reach another header's declarations.
    restricted_macros: Vec<RestrictedMacro>,
}

struct RestrictedMacro {
    name: &'static str,
    definition: String,
    requirement: String,
}

impl Header {
    /// Each macro's name, definition and requirement, which is empty if it has none.
    pub fn public_macros(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let plain = self.macros.iter();
        let restricted = self.restricted_macros.iter();
        plain
            .map(|(name, text)| (*name, text.as_str(), ""))
            .chain(restricted.map(|it| (it.name, &*it.definition, &*it.requirement)))
            .filter(|(name, ..)| !name.starts_with(PRIVATE_PREFIX))
    }
}

#[derive(Default)]
pub struct Catalog {
    pub headers: Vec<Header>,
    ids: HashMap<String, HeaderId>,
    definers: HashMap<&'static str, Vec<HeaderId>>,
    implicit: Vec<HeaderId>,
    /// The header being preprocessed, whose macros must take effect in order.
    current: AtomicU16,
}

impl Catalog {
    pub fn read(root: &Path, forwarding: &str) -> Result<&'static Catalog, String> {
        let sources = Sources::new(NoFiles, &NoBuiltins);
        let mut files = BTreeMap::new();
        add_folder(root, "", &sources, &mut files)
            .map_err(|error| format!("{}: {error}", root.display()))?;
        add_forwarding(forwarding, &sources, &mut files);
        let mut catalog = Catalog::default();
        let (mut order, mut unvisited) = (Vec::new(), files.clone());
        for name in files.keys() {
            visit(name, &sources, &mut unvisited, &mut order);
        }
        catalog.ids = order.iter().cloned().zip((0..).map(HeaderId)).collect();
        for name in order {
            let file = sources.file(files[&name]);
            let header = catalog
                .scan(name, file)
                .map_err(|fault| describe(&sources, fault))?;
            for name in header.macros.keys() {
                catalog
                    .definers
                    .entry(name)
                    .or_default()
                    .push(HeaderId(header.id));
            }
            catalog.headers.push(header);
        }
        catalog.choose_implicit();
        Ok(Box::leak(Box::new(catalog)))
    }

    fn choose_implicit(&mut self) {
        let api = self
            .headers
            .iter()
            .filter(|it| it.name.starts_with("implicit/"));
        self.implicit = api.map(|header| HeaderId(header.id)).collect();
    }

    fn scan(&self, name: String, file: &SourceFile) -> Result<Header, Fault> {
        let textual = file.text().starts_with("#pragma warplens textual");
        let mut header = Header {
            id: self.ids[&name].0,
            name,
            source: file.text().into(),
            textual,
            ..Header::default()
        };
        let mut section = String::from("any");
        for (directive, operands, span) in file.directives() {
            let fault = |message: &str| Err(Fault(span, message.into()));
            match (directive, operands) {
                (sym::INCLUDE, [name]) => match self.ids.get(included_name(*name)) {
                    Some(&id) => header.includes.push(id),
                    None => return fault("there is no such built-in header"),
                },
                (sym::PRAGMA, [topic, rest @ ..]) if topic.text == sym::WARPLENS => match rest {
                    [word, text @ ..] if word.text == sym::REQUIRES => {
                        header.requires = requirement(text, span)?
                    }
                    [word, text @ ..] if word.text.as_str() == "macros" && !textual => {
                        section = requirement(text, span)?
                    }
                    _ if textual && span.start == 0 => {}
                    _ => {
                        return fault(
                            "expected `requires \"...\"`, `macros \
                                    \"...\"`, or `textual` on the first line",
                        );
                    }
                },
                _ if textual => {}
                (sym::DEFINE, [name, body @ ..]) => {
                    let is_private =
                        |token: &Token| token.text.as_str().starts_with(PRIVATE_PREFIX);
                    if !is_private(name) && body.iter().any(is_private) {
                        return fault("a public macro cannot use a WL_* macro");
                    }
                    let (name, definition) = (name.text.as_str(), spell(operands));
                    if section == "any" {
                        header.macros.insert(name, definition);
                    } else {
                        header.restricted_macros.push(RestrictedMacro {
                            name,
                            definition,
                            requirement: section.clone(),
                        });
                    }
                }
                (sym::UNDEF, [name]) => drop(header.macros.remove(name.text.as_str())),
                (sym::PRAGMA, _) => {}
                _ => {
                    return fault(
                        "an indexed header takes only #include, #define, #undef and #pragma",
                    );
                }
            }
        }
        Ok(header)
    }

    /// Calls `use_tokens` with the header's own preprocessed tokens; a textual header has none.
    pub fn with_tokens(
        &'static self,
        header: &Header,
        use_tokens: impl FnOnce(&[Token]) -> Result<(), Fault>,
    ) -> Result<(), String> {
        self.current.store(header.id, Ordering::Relaxed);
        let sources = Sources::new(NoFiles, self);
        let main = sources.add(format!("include/{}", header.name), &header.source);
        let tokens = if header.textual {
            Ok(Vec::new())
        } else {
            own_tokens(&sources, main)
        };
        tokens
            .and_then(|tokens| use_tokens(&tokens))
            .map_err(|fault| describe(&sources, fault))
    }
}

/// Two targets that differ in every target macro show whether a header depends on one.
fn own_tokens(sources: &Sources, main: FileId) -> Result<Vec<Token>, Fault> {
    let extremes = [TargetSet::nvidia().first(), TargetSet::nvidia().last()];
    let unit = preprocess(
        sources,
        main,
        &Options::default(),
        &Selection::newest(extremes.into_iter().flatten().collect()),
    );
    let mut tokens: Option<Vec<Token>> = None;
    for class in unit.classes() {
        // A textual header that is included may refuse some targets.
        if let Some(error) = class.errors.iter().find(|error| error.span.file == main) {
            return Err(Fault(error.span, error.message.clone()));
        }
        let own = Vec::from_iter(
            class
                .tokens()
                .iter()
                .copied()
                .filter(|it| it.span.file == main),
        );
        if let Some((token, _)) = tokens.iter().flatten().zip(&own).find(|(a, b)| a != b) {
            return Err(Fault(
                token.span,
                "an indexed header cannot use a target's macros".into(),
            ));
        }
        tokens = Some(own);
    }
    let tokens = tokens.unwrap_or_default();
    for (index, token) in tokens.iter().enumerate() {
        if matches!(
            token.text,
            sym::WL_DECLARED | sym::WL_NEEDS | sym::WL_TARGET
        ) {
            requirement(tokens.get(index + 2..).unwrap_or_default(), token.span)?;
        }
    }
    Ok(tokens)
}

/// Checks the requirement in the string literals that `tokens` start with.
fn requirement(tokens: &[Token], span: Span) -> Result<String, Fault> {
    let strings = tokens
        .iter()
        .take_while(|token| token.kind == TokenKind::String);
    let text: String = strings
        .map(|token| literal::quoted(token.text.as_str()).text())
        .collect();
    Requirement::parse(&text)
        .map_err(|error| Fault(span, format!("bad requirement \"{text}\": {error}")))?;
    Ok(text)
}

fn describe(sources: &Sources, Fault(span, message): Fault) -> String {
    let file = sources.file(span.file);
    format!(
        "{}:{}: {message}",
        file.path().display(),
        file.line(span.start)
    )
}

fn included_name(token: Token) -> &'static str {
    token.text.as_str().trim_matches(['<', '>', '"'])
}

fn add_folder(
    folder: &Path,
    prefix: &str,
    sources: &Sources,
    files: &mut BTreeMap<String, FileId>,
) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (
            entry.path(),
            format!("{prefix}{}", entry.file_name().display()),
        );
        if path.is_dir() {
            add_folder(&path, &format!("{name}/"), sources, files)?;
        } else if !entry.file_name().to_string_lossy().starts_with('.') {
            files.insert(
                name,
                sources.add(&path, with_parts(&fs::read_to_string(&path)?)?),
            );
        }
    }
    Ok(())
}

/// Puts the text of `parts/NAME` in place of each `#include "NAME"`.
fn with_parts(header: &str) -> std::io::Result<String> {
    let expand = |line: &str| match line.strip_prefix("#include \"") {
        Some(name) => {
            fs::read_to_string(Path::new("parts").join(name.trim_end().trim_end_matches('"')))
        }
        None => Ok(line.to_owned()),
    };
    header.split_inclusive('\n').map(expand).collect()
}

/// Makes a header of each row of `forwarding-headers.txt`, or adds the row to an existing one.
fn add_forwarding(rows: &str, sources: &Sources, files: &mut BTreeMap<String, FileId>) {
    for row in rows.lines().filter(|row| !row.starts_with('#')) {
        let mut cells = row.split_whitespace();
        let Some(name) = cells.next() else { continue };
        let existing = files.get(name).map(|&id| sources.file(id).text());
        let mut text = existing.unwrap_or_default().to_owned();
        if let Some(target) = cells.next().filter(|&target| target != "-") {
            text += &format!("#include <{target}>\n");
        }
        let requirement = cells.collect::<Vec<_>>().join(" ");
        if !requirement.is_empty() {
            text += &format!("#pragma warplens requires \"{requirement}\"\n");
        }
        files.insert(name.into(), sources.add(format!("include/{name}"), text));
    }
}

/// Lists a header after those that it includes, so that a template precedes its specialisations.
fn visit(
    name: &str,
    sources: &Sources,
    unvisited: &mut BTreeMap<String, FileId>,
    order: &mut Vec<String>,
) {
    let Some(id) = unvisited.remove(name) else {
        return;
    };
    for (directive, operands, _) in sources.file(id).directives() {
        if let (sym::INCLUDE, [included]) = (directive, operands) {
            visit(included_name(*included), sources, unvisited, order);
        }
    }
    order.push(name.into());
}

impl BuiltinHeaders for Catalog {
    fn find(&self, name: &str) -> Option<HeaderId> {
        self.ids.get(name).copied()
    }

    fn header(&self, id: HeaderId) -> BuiltinHeader<'_> {
        let header = &self.headers[usize::from(id.0)];
        BuiltinHeader {
            name: &header.name,
            textual: header.textual,
            includes: &header.includes,
        }
    }

    fn text(&self, id: HeaderId) -> &str {
        &self.headers[usize::from(id.0)].source
    }

    fn implicit(&self, language: Language) -> &[HeaderId] {
        match language {
            Language::C => &[],
            _ => &self.implicit,
        }
    }

    fn definitions(&self, name: &str, report: &mut dyn FnMut(HeaderId, &str, &str)) {
        for &id in self.definers.get(name).into_iter().flatten() {
            if id.0 != self.current.load(Ordering::Relaxed) {
                report(id, &self.headers[usize::from(id.0)].macros[name], "");
            }
        }
    }
}
