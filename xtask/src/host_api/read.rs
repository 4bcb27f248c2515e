//! Reads the C-like declarations of preprocessed API headers. Bodies, attributes and the names of
//! parameters are dropped, and what is left is spelled in one way.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};

use super::item::{Function, Item, Kind, Parameter};

type Words<'a> = &'a [&'static str];

const TAGS: [&str; 3] = ["struct", "union", "enum"];
const TYPE_WORDS: [&str; 10] = [
    "void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double",
];
const IGNORED: [&str; 6] = [
    "extern",
    "static",
    "inline",
    "__inline__",
    "__extension__",
    "\"C\"",
];

/// Names from the C library, which the measured headers must not need. They hold on LP64 hosts.
const C_TYPEDEFS: [(&str, Words); 5] = [
    ("size_t", &["unsigned", "long"]),
    ("uint64_t", &["unsigned", "long"]),
    ("uint32_t", &["unsigned"]),
    ("uint16_t", &["unsigned", "short"]),
    ("uint8_t", &["unsigned", "char"]),
];

#[derive(Default)]
pub struct Reader {
    typedefs: HashMap<&'static str, String>,
    enumerators: HashMap<&'static str, i64>,
}

impl Reader {
    pub fn declarations(&mut self, mut words: Words) -> Result<Vec<Item>> {
        let mut items: Vec<Item> = Vec::new();
        while !words.is_empty() {
            let length = match words {
                ["extern", _, "{", ..] => 3,
                ["}" | ";", ..] => 1,
                _ => {
                    let length = declaration_length(words);
                    let own = self.declaration(&words[..length]);
                    for item in own.with_context(|| words[..length].join(" "))? {
                        add(&mut items, item);
                    }
                    length
                }
            };
            words = &words[length..];
        }
        Ok(items)
    }

    fn declaration(&mut self, all: Words) -> Result<Vec<Item>> {
        let (words, attributes) = without_attributes(all);
        let words = words.strip_suffix(&[";"]).unwrap_or(&words);
        let bracket = top_level(words).find(|&at| matches!(words[at], "(" | "{"));
        Ok(match (words, bracket.map(|at| (at, words[at]))) {
            (["static_assert", ..] | ["template", "<", ">", ..], _) => Vec::new(),
            (_, Some((open, "{"))) => self.tagged(words, open)?,
            (["typedef", rest @ ..], _) => vec![self.typedef(rest)?],
            (_, Some((open, _))) if words[open + 1] != "*" && words[open - 1] != "alignas" => {
                vec![self.function(words, open, &attributes)]
            }
            _ => vec![Item::new(declared_name(words)?, Kind::Plain(spell(words)))],
        })
    }

    fn typedef(&mut self, words: Words) -> Result<Item> {
        let name = declared_name(words)?;
        let mut kept = words.to_vec();
        if let Some(at) = words.windows(2).position(|pair| pair == [")", "("]) {
            kept.truncate(at + 1);
            kept.extend(without_names(&words[at + 1..]));
        } else {
            let ty: Vec<_> = words.iter().copied().filter(|word| *word != name).collect();
            if words.iter().filter(|word| **word == name).count() == 1 {
                self.typedefs.insert(name, self.canonical(&ty));
            }
        }
        Ok(Item::new(
            name,
            Kind::Plain(format!("typedef {}", spell(&kept))),
        ))
    }

    /// A definition of a struct, union or enum, and the typedef that it may be part of.
    fn tagged(&mut self, words: Words, open: usize) -> Result<Vec<Item>> {
        let close = closing(words, open);
        let (head, body, tail) = (&words[..open], &words[open + 1..close], &words[close + 1..]);
        let children = if head.contains(&"enum") {
            self.enumerators(body)?
        } else {
            self.declarations(body)?
        };
        let item = |name: &str, head: Words, tail: Words| Item {
            children: children.clone(),
            ..Item::new(
                name,
                Kind::Tagged {
                    head: spell(head),
                    tail: spell(tail),
                },
            )
        };
        let is_typedef = head[0] == "typedef";
        Ok(match &head[usize::from(is_typedef)..] {
            [tag] if TAGS.contains(tag) => vec![item("", head, tail)],
            [tag, name] if is_typedef => {
                let mut items = vec![item(name, &[tag], &[])];
                for declarator in split(tail) {
                    items.push(self.typedef(&[&[*tag, *name], declarator].concat())?);
                }
                items
            }
            [tag, name] => vec![item(name, &[tag], tail)],
            _ => bail!("an unexpected head of a type"),
        })
    }

    fn enumerators(&mut self, body: Words) -> Result<Vec<Item>> {
        let (mut items, mut next) = (Vec::new(), 0);
        let (body, _) = without_attributes(body);
        // A comparison cannot occur here, so `<<` opens no template arguments.
        for words in body.split(|word| *word == ",").filter(|it| !it.is_empty()) {
            let value = match words {
                [_] => next,
                [_, "=", value @ ..] => self.evaluate(value)?,
                _ => bail!("an unexpected enumerator"),
            };
            self.enumerators.insert(words[0], value);
            items.push(Item::new(words[0], Kind::Enumerator(value)));
            next = value + 1;
        }
        Ok(items)
    }

    fn evaluate(&self, words: Words) -> Result<i64> {
        type Operator = (&'static str, fn(i64, i64) -> i64);
        let loosest_first: [Operator; 3] = [
            ("|", |a, b| a | b),
            ("<<", |a, b| a << b),
            ("+", |a, b| a + b),
        ];
        for (operator, apply) in loosest_first {
            if let Some(at) = top_level(words).filter(|&at| words[at] == operator).last() {
                return Ok(apply(
                    self.evaluate(&words[..at])?,
                    self.evaluate(&words[at + 1..])?,
                ));
            }
        }
        match words {
            ["-", operand @ ..] => Ok(-self.evaluate(operand)?),
            ["(", inner @ .., ")"] => self.evaluate(inner),
            [name] if is_name(name) => (self.enumerators.get(name).copied()).context(*name),
            [number] => {
                let digits = number.trim_end_matches(['u', 'U', 'l', 'L']);
                Ok(match digits.strip_prefix("0x") {
                    Some(digits) => i64::from_str_radix(digits, 16)?,
                    None => digits.parse()?,
                })
            }
            _ => bail!("cannot evaluate `{}`", words.join(" ")),
        }
    }

    fn function(&self, words: Words, open: usize, attributes: Words) -> Item {
        let result = match words[0] {
            "template" => 1 + words.iter().position(|word| *word == ">").unwrap_or(0),
            _ => 0,
        };
        let parameter = |words: Words| {
            let mut halves = words.splitn(2, |word| *word == "=");
            let ty = without_names(halves.next().unwrap_or_default());
            Parameter {
                canonical: self.canonical(&ty),
                ty: spell(&ty),
                default: halves.next().map(spell),
            }
        };
        let parameters = split(&words[open + 1..closing(words, open)]);
        let function = Function {
            template: spell(&words[..result]).replace("typename", "class"),
            result: spell(&without_names(&words[result..open - 1])),
            parameters: (parameters.filter(|words| *words != ["void"]).map(parameter)).collect(),
            is_linked: false,
        };
        let on_device = attributes.contains(&"device");
        Item {
            on_host: (attributes.contains(&"host") || !on_device).into(),
            on_device: on_device.into(),
            ..Item::new(words[open - 1], Kind::Function(function))
        }
    }

    fn canonical(&self, words: Words) -> String {
        let is_value = !words.iter().any(|word| matches!(*word, "*" | "&" | "["));
        let words = (words.iter())
            .filter(|word| !(TAGS.contains(word) || is_value && **word == "const"))
            .map(|word| self.typedefs.get(word).map_or(*word, String::as_str));
        words.collect::<Vec<_>>().join(" ")
    }
}

/// A function may be declared once for the host and once for the device.
fn add(items: &mut Vec<Item>, item: Item) {
    let is_field_group = item.name.is_empty();
    match items
        .iter_mut()
        .find(|it| !is_field_group && it.is_same(&item))
    {
        Some(known) => {
            known.on_host |= item.on_host;
            known.on_device |= item.on_device;
            // Only the host's declaration has default arguments.
            if item.on_host != 0 {
                known.kind = item.kind;
            }
        }
        None => items.push(item),
    }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

fn closing(words: Words, open: usize) -> usize {
    let inner = top_level(&words[open..]).nth(1);
    inner.map_or(words.len(), |next| open + next) - 1
}

/// The positions of the words outside brackets, and of the outermost opening brackets.
fn top_level<'a>(words: Words<'a>) -> impl Iterator<Item = usize> + 'a {
    let mut depth = 0;
    (0..words.len()).filter(move |&at| {
        let is_outside = depth == 0;
        depth += i32::from(matches!(words[at], "(" | "{" | "["));
        depth -= i32::from(matches!(words[at], ")" | "}" | "]"));
        is_outside
    })
}

/// Up to a semicolon, or to the end of a function's body.
fn declaration_length(words: Words) -> usize {
    let is_type = || {
        let (head, _) = without_attributes(
            &words[..top_level(words).find(|&at| words[at] == "{").unwrap_or(0)],
        );
        head.last() != Some(&")")
    };
    let end = top_level(words).find(|&at| words[at] == ";" || words[at] == "{" && !is_type());
    end.map_or(words.len(), |at| closing(words, at) + 1)
}

/// Splits at the commas outside brackets and template arguments.
fn split<'a>(words: Words<'a>) -> impl Iterator<Item = Words<'a>> {
    let (mut angles, mut start) = (0, 0);
    let commas = top_level(words).filter(move |&at| {
        angles += i32::from(words[at] == "<") - i32::from(words[at] == ">");
        angles == 0 && words[at] == ","
    });
    let pieces = commas.chain([words.len()]).map(move |end| {
        let piece = &words[start..end];
        start = end + 1;
        piece
    });
    pieces.filter(|piece| !piece.is_empty())
}

/// The words that matter, and the names of the outermost attributes. Inner braces stay as they are.
fn without_attributes(words: Words) -> (Vec<&'static str>, Vec<&'static str>) {
    let (mut kept, mut attributes, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(&word) = words.get(at) {
        let start = at;
        match word {
            "__attribute__" => {
                at = closing(words, at + 1);
                if words[start + 3] == "aligned" {
                    kept.push("alignas");
                    kept.extend(&words[start + 4..at - 1]);
                }
                attributes.push(words[start + 3]);
            }
            "{" => {
                at = closing(words, at);
                kept.extend(&words[start..=at]);
            }
            "__null" => kept.push("nullptr"),
            "int" if kept.last() == Some(&"unsigned") || kept.last() == Some(&"long") => {}
            _ => match C_TYPEDEFS.iter().find(|(name, _)| *name == word) {
                Some((_, ty)) => kept.extend(*ty),
                None if IGNORED.contains(&word) => {}
                None => kept.push(word),
            },
        }
        at += 1;
    }
    (kept, attributes)
}

/// The name in a typedef, a field or a forward declaration.
fn declared_name(words: Words) -> Result<&'static str> {
    let end = (words.windows(2).position(|pair| pair == [")", "("]))
        .or_else(|| words.iter().position(|word| matches!(*word, "[" | ":")))
        .unwrap_or(words.len());
    let name = words[..end].last().filter(|word| is_name(word));
    name.copied().context("this declares no name")
}

/// A type or a list of parameters, without the declared names and without `struct` and its kin.
fn without_names(words: Words) -> Vec<&'static str> {
    let (mut has_type, mut in_arguments) = (false, false);
    let kept = words.iter().enumerate().filter(|&(at, &word)| {
        match word {
            "<" | ">" | "[" | "]" => in_arguments = matches!(word, "<" | "["),
            _ if TAGS.contains(&word) => return false,
            _ if in_arguments => {}
            "(" => has_type = words[at + 1] == "*",
            "," => has_type = false,
            "const" | "volatile" => {}
            _ if TYPE_WORDS.contains(&word) => has_type = true,
            _ if is_name(word) => return !std::mem::replace(&mut has_type, true),
            _ => {}
        }
        true
    });
    kept.map(|(_, word)| *word).collect()
}

fn spell(words: Words) -> String {
    let mut text = String::new();
    let mut last = "(";
    for &word in words {
        let hugs_left = matches!(word, "," | ")" | "[" | "]" | ">" | "...")
            || word == "<" && last != "template"
            || word == "(" && matches!(last, ")" | "alignas" | "sizeof");
        if !hugs_left && !matches!(last, "(" | "[" | "<" | "*" | "&" | "&&") {
            text.push(' ');
        }
        text.push_str(word);
        last = word;
    }
    text
}

#[cfg(test)]
mod tests {
    use warplens_preprocess::{FileId, tokenize};

    use super::*;

    fn read(text: &str) -> Vec<Item> {
        let tokens = tokenize(text, FileId::NONE, 0);
        let words: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
        Reader::default().declarations(&words).unwrap()
    }

    #[test]
    fn enumerators_get_their_values() {
        let items = read("typedef enum e { a = 1u << 3, b, c = (a | 0x1), d = -1 } e_t;");
        let values: Vec<_> = items[0].children.iter().map(|it| it.kind.clone()).collect();
        assert_eq!(values, [8, 9, 9, -1].map(Kind::Enumerator));
        assert_eq!(items[1].kind, Kind::Plain("typedef enum e e_t".into()));
    }

    #[test]
    fn declarations_for_host_and_device_are_one_function() {
        let items = read(
            "typedef struct s *h;
             extern __attribute__((device)) int f(struct s *p, void (*g)(int x), size_t n);
             static __attribute__((host)) int f(h q, void (*)(int), size_t m = 0) { return 0; }",
        );
        let [_, item] = &items[..] else {
            panic!("{items:?}")
        };
        let Kind::Function(function) = &item.kind else {
            panic!("{item:?}")
        };
        let types: Vec<_> = function.parameters.iter().map(|it| &it.ty).collect();
        assert_eq!(types, ["h", "void (*)(int)", "unsigned long"]);
        assert_eq!((item.on_host, item.on_device), (1, 1));
    }
}
