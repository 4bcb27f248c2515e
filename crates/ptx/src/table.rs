//! Finds an opcode's block in the expanded tables, and parses it on first use.

use std::sync::OnceLock;

use warplens_target::Requirement;

use crate::form::{Form, Rule};

static TABLES: &str = include_str!(concat!(env!("OUT_DIR"), "/tables.txt"));
/// Where each name and its block start and end in `TABLES`, sorted by name.
const INDEX: &[[u32; 4]] = &include!(concat!(env!("OUT_DIR"), "/index.rs"));
static PARSED: [OnceLock<Box<Opcode>>; INDEX.len()] = [const { OnceLock::new() }; INDEX.len()];

/// An opcode such as `cp.async.bulk`, or a special register such as `%laneid`.
#[derive(Debug)]
pub struct Opcode {
    pub name: &'static str,
    /// One sentence on what it does.
    pub about: &'static str,
    pub forms: Vec<Form>,
    /// What every form needs.
    pub(crate) needs: &'static str,
    pub(crate) rules: Vec<Rule>,
    /// Whether its registers may be wider than its types, as those of a load may.
    pub(crate) takes_wider: bool,
}

/// One line of an opcode's description: a form, or what a modifier adds.
#[derive(Clone, Debug)]
pub struct Entry {
    pub syntax: String,
    pub requirement: Requirement,
}

impl Opcode {
    /// The opcode or special register with exactly this name.
    pub fn find(name: &str) -> Option<&'static Opcode> {
        let position = INDEX.binary_search_by(|row| name_in(row).cmp(name));
        position.ok().map(Self::at)
    }

    /// Sorted by name.
    pub fn all() -> impl Iterator<Item = &'static Opcode> {
        (0..INDEX.len()).map(Self::at)
    }

    /// The names of [`Opcode::all`], which cost no parsing.
    pub fn names() -> impl Iterator<Item = &'static str> {
        INDEX.iter().map(name_in)
    }

    pub fn is_register(&self) -> bool {
        self.name.starts_with('%')
    }

    /// Where at least one of the forms works.
    pub fn requirement(&self) -> Requirement {
        let forms = self
            .forms
            .iter()
            .map(|form| self.plainest_requirement(form));
        forms.fold(Requirement::NEVER, Requirement::or)
    }

    /// Each form with what its plainest instance needs, then the modifiers that need more.
    pub fn entries(&self) -> Vec<Entry> {
        let forms = self.forms.iter().map(|form| Entry {
            syntax: self.syntax(form),
            requirement: self.plainest_requirement(form),
        });
        let rules = self
            .rules
            .iter()
            .filter(|rule| !rule.forbids() && rule.concerns(&self.forms));
        let rules = rules.map(|rule| Entry {
            syntax: format!("{} with {}", self.name, rule.condition.text),
            requirement: all_of([self.needs, rule.needs]),
        });
        forms.chain(rules).collect()
    }

    /// A form in the notation of the tables.
    pub fn syntax(&self, form: &Form) -> String {
        if self.is_register() {
            return self.example(form, &mut |_| 0).text();
        }
        let text = format!("{}{} {}", self.name, form.modifier_text, form.operand_text);
        text.trim_end().to_owned()
    }

    /// Where the plainest instance is obsolete, as `wmma` is without `.aligned`, the next one counts.
    fn plainest_requirement(&self, form: &Form) -> Requirement {
        let with_one_change = |changed: usize| {
            let mut choices = 0;
            let example = self.example(form, &mut |count| {
                choices += 1;
                usize::from(choices == changed) % count
            });
            crate::requirement(&example.text())
        };
        let mut instances = (0..=form.slots.len()).map(with_one_change);
        let current = instances.find(|requirement| !requirement.targets().is_empty());
        current.unwrap_or_else(|| with_one_change(0))
    }

    fn at(position: usize) -> &'static Opcode {
        PARSED[position].get_or_init(|| {
            let row = &INDEX[position];
            let block = &TABLES[row[2] as usize..row[3] as usize];
            Box::new(Self::parse(name_in(row), block))
        })
    }

    fn parse(name: &'static str, block: &'static str) -> Opcode {
        let mut lines = block.lines();
        let mut opcode = Opcode {
            name,
            about: "",
            forms: Vec::new(),
            needs: lines.next().unwrap_or_default(),
            rules: Vec::new(),
            takes_wider: false,
        };
        for line in lines {
            let (text, needs) = line.split_once(" => ").unwrap_or((line, ""));
            if let Some(about) = line.strip_prefix("about ") {
                opcode.about = about;
            } else if line == "wider" {
                opcode.takes_wider = true;
            } else if let Some(condition) = text.strip_prefix("with ") {
                opcode.rules.push(Rule::new(condition, needs));
            } else {
                opcode.forms.push(Form::parse(text, needs));
            }
        }
        opcode
    }
}

fn name_in(row: &[u32; 4]) -> &'static str {
    &TABLES[row[0] as usize..row[1] as usize]
}

/// Whether a longer name than `prefix` starts with it.
pub(crate) fn has_names_under(prefix: &str) -> bool {
    let position = INDEX.partition_point(|row| name_in(row) < prefix);
    INDEX
        .get(position)
        .is_some_and(|row| name_in(row).starts_with(prefix))
}

/// Whether `word` is a modifier of any opcode, or part of the name of one.
pub(crate) fn is_known_word(word: &str) -> bool {
    let lines = TABLES.lines().filter(|line| !line.starts_with("about "));
    lines
        .flat_map(|line| line.split(['.', '|', '{', '}', ' ']))
        .any(|known| known == word)
}

/// The conjunction of requirements from the tables, where an empty text asks for nothing.
pub(crate) fn all_of(texts: impl IntoIterator<Item = &'static str>) -> Requirement {
    texts
        .into_iter()
        .filter(|text| !text.is_empty())
        .map(|text| {
            Requirement::parse(text).expect("a test parses every requirement in the tables")
        })
        .fold(Requirement::ANY, Requirement::and)
}
