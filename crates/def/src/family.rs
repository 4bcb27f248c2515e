//! Expands `include`, `let`, `for` and `with` into plain rows. This is substitution of text only.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use crate::text::split_outside;

/// Deeper nesting can only be a file that includes itself.
const MAX_INCLUDE_DEPTH: usize = 8;

/// Loops multiply, and `let` can double a text, so all that they make is counted.
const MAX_EXPANDED_BYTES: usize = 16 << 20;
/// What each piece of text counts for besides its length.
const BYTES_PER_PIECE: usize = 32;

/// A mistake in a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub file: String,
    pub line: usize,
    pub message: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub file: Rc<str>,
    pub line: usize,
}

impl Place {
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error {
            file: self.file.to_string(),
            line: self.line,
            message: message.into(),
        }
    }
}

/// One member of a family.
pub(crate) struct Row {
    pub place: Place,
    pub prototype: String,
    /// Those of the enclosing blocks first.
    pub clauses: Vec<String>,
}

pub(crate) type Loader<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

pub(crate) fn expand(root: &str, load: Loader) -> Result<Vec<Row>, Error> {
    let mut expander = Expander {
        load,
        depth: 0,
        expanded_bytes: Cell::new(0),
        variables: Vec::new(),
        clauses: Vec::new(),
        rows: Vec::new(),
    };
    expander.include(
        root,
        &Place {
            file: root.into(),
            line: 1,
        },
    )?;
    Ok(expander.rows)
}

struct Line {
    place: Place,
    indent: usize,
    text: String,
}

/// Drops comments, and joins a line that ends in `\` to the next.
fn logical_lines(file: &str, text: &str) -> Vec<Line> {
    let file: Rc<str> = file.into();
    let mut lines: Vec<Line> = Vec::new();
    for (index, raw) in text.lines().enumerate() {
        let text = raw.trim();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        if let Some(open) = lines.last_mut().filter(|line| line.text.ends_with('\\')) {
            open.text.pop();
            open.text.push_str(text);
        } else {
            let place = Place {
                file: file.clone(),
                line: index + 1,
            };
            lines.push(Line {
                place,
                indent: raw.len() - raw.trim_start().len(),
                text: text.into(),
            });
        }
    }
    lines
}

struct Expander<'a> {
    load: Loader<'a>,
    depth: usize,
    expanded_bytes: Cell<usize>,
    /// Inner ones last.
    variables: Vec<(String, String)>,
    clauses: Vec<String>,
    rows: Vec<Row>,
}

impl Expander<'_> {
    fn include(&mut self, file: &str, from: &Place) -> Result<(), Error> {
        if self.depth == MAX_INCLUDE_DEPTH {
            return Err(from.error(format!("`{file}` includes itself")));
        }
        let text =
            (self.load)(file).map_err(|why| from.error(format!("cannot read `{file}`: {why}")))?;
        self.count(&text, from)?;
        self.depth += 1;
        self.block(&logical_lines(file, &text))?;
        self.depth -= 1;
        Ok(())
    }

    /// What a block binds ends with the block.
    fn block(&mut self, mut lines: &[Line]) -> Result<(), Error> {
        let outer = (self.variables.len(), self.clauses.len());
        while let Some((head, rest)) = lines.split_first() {
            let body = rest
                .iter()
                .take_while(|line| line.indent > head.indent)
                .count();
            self.statement(head, &rest[..body])?;
            lines = &rest[body..];
        }
        self.variables.truncate(outer.0);
        self.clauses.truncate(outer.1);
        Ok(())
    }

    fn statement(&mut self, head: &Line, body: &[Line]) -> Result<(), Error> {
        let place = &head.place;
        match head.text.split_once(' ').unwrap_or((&head.text, "")) {
            ("include" | "let" | "default", _) if !body.is_empty() => {
                return Err(body[0]
                    .place
                    .error("this line is indented, but no block is open"));
            }
            ("for" | "with", _) if body.is_empty() => return Err(place.error("the block is empty")),
            ("include", file) => self.include(file, place)?,
            ("let", binding) => {
                let binding = self.substitute(binding, place)?;
                let (name, value) = binding
                    .split_once(" = ")
                    .ok_or_else(|| place.error("expected `let NAME = TEXT`"))?;
                self.variables.push((name.into(), value.into()));
            }
            ("for", loops) => self.loops(&split_outside(loops, ';'), place, body)?,
            ("default", clauses) => self.clauses.extend(self.fields(clauses, place)?),
            ("with", clauses) => {
                let outer = self.clauses.len();
                self.clauses.extend(self.fields(clauses, place)?);
                self.block(body)?;
                self.clauses.truncate(outer);
            }
            _ => {
                let mut own = self.fields(&head.text, place)?;
                for line in body {
                    own.extend(self.fields(&line.text, &line.place)?);
                }
                let prototype = own.remove(0);
                self.clauses
                    .iter()
                    .try_for_each(|it| self.count(it, place))?;
                let clauses = self.clauses.iter().cloned().chain(own).collect();
                self.rows.push(Row {
                    place: place.clone(),
                    prototype,
                    clauses,
                });
            }
        }
        Ok(())
    }

    fn count(&self, text: &str, place: &Place) -> Result<(), Error> {
        self.expanded_bytes
            .update(|bytes| bytes + text.len() + BYTES_PER_PIECE);
        match self.expanded_bytes.get() <= MAX_EXPANDED_BYTES {
            true => Ok(()),
            false => Err(place.error(format!(
                "the tables expand to more than {MAX_EXPANDED_BYTES} bytes"
            ))),
        }
    }

    fn fields(&self, text: &str, place: &Place) -> Result<Vec<String>, Error> {
        let field = |field| Ok(self.substitute(field, place)?.trim().to_string());
        text.split(" :: ").map(field).collect()
    }

    /// loop = NAME ("," NAME)* "in" value+
    fn loops(&mut self, loops: &[&str], place: &Place, body: &[Line]) -> Result<(), Error> {
        let Some((first, inner)) = loops.split_first() else {
            return self.block(body);
        };
        let first = self.substitute(first, place)?;
        let (names, values) = first
            .split_once(" in ")
            .ok_or_else(|| place.error("expected `for NAMES in VALUES`"))?;
        let names = split_outside(names, ',');
        for tuple in split_outside(values, ' ').into_iter().flat_map(tuples) {
            if tuple.len() != names.len() {
                let (names, tuple) = (names.join(", "), tuple.join(", "));
                return Err(place.error(format!("({tuple}) does not fit the names {names}")));
            }
            let outer = self.variables.len();
            self.variables
                .extend(names.iter().map(ToString::to_string).zip(tuple));
            self.loops(inner, place, body)?;
            self.variables.truncate(outer);
        }
        Ok(())
    }

    /// Replaces `{name}`, `{.name}`, `{_name}` and `{,name}`. Other braces are PTX's or LLVM's, and stay.
    fn substitute(&self, mut text: &str, place: &Place) -> Result<String, Error> {
        self.count(text, place)?;
        let mut out = String::new();
        while let Some((before, after)) = text.split_once('{') {
            out.push_str(before);
            let joiner = after
                .chars()
                .next()
                .filter(|c| matches!(c, '.' | '_' | ','));
            let is_name = |name: &str| {
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            let variable = after[joiner.map_or(0, char::len_utf8)..].split_once('}');
            let Some((name, rest)) = variable.filter(|(name, _)| is_name(name)) else {
                out.push('{');
                text = after;
                continue;
            };
            let binding = self.variables.iter().rfind(|binding| binding.0 == name);
            let value = &binding
                .ok_or_else(|| place.error(format!("`{name}` is not bound")))?
                .1;
            self.count(value, place)?;
            match joiner.filter(|_| !value.is_empty()) {
                Some('_') => out.extend(["_", &value.replace('.', "_")]),
                Some(',') => out.extend([", ", value]),
                Some(_) => out.extend([".", value]),
                None => out.push_str(value),
            }
            text = rest;
        }
        Ok(out + text)
    }
}

/// value = WORD | "-" | NUMBER ".." NUMBER | "(" TEXT ("," TEXT)* ")"
fn tuples(value: &str) -> Vec<Vec<String>> {
    let field = |text: &str| {
        if text == "-" {
            String::new()
        } else {
            text.to_string()
        }
    };
    let bounds = value
        .split_once("..")
        .map(|(low, high)| (low.parse::<u8>(), high.parse()));
    if let Some((Ok(low), Ok(high))) = bounds {
        return (low..=high)
            .map(|number| vec![number.to_string()])
            .collect();
    }
    match value
        .strip_prefix('(')
        .and_then(|value| value.strip_suffix(')'))
    {
        Some(fields) => vec![split_outside(fields, ',').into_iter().map(field).collect()],
        None => vec![vec![field(value)]],
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

impl std::error::Error for Error {}
