//! The clauses that follow a prototype.

use warplens_target::Requirement;

use crate::Effects;

/// A later clause replaces an earlier one of its kind, but `needs` and `when` add up.
pub(crate) struct Clauses<'a> {
    pub needs: Requirement,
    pub effects: Option<Effects>,
    pub when: Vec<&'a str>,
    pub ptx: Option<&'a str>,
    pub llvm: Option<&'a str>,
    pub calls: Option<&'a str>,
    pub infer: Option<&'a str>,
    pub cast: Option<&'a str>,
    pub range: Option<&'a str>,
    pub tests: Option<&'a str>,
    pub texmode: Option<&'a str>,
    pub note: Option<&'a str>,
}

impl<'a> Clauses<'a> {
    pub fn parse(clauses: &'a [String]) -> Result<Self, String> {
        let mut this = Self {
            needs: Requirement::ANY,
            effects: None,
            when: Vec::new(),
            ptx: None,
            llvm: None,
            calls: None,
            infer: None,
            cast: None,
            range: None,
            tests: None,
            texmode: None,
            note: None,
        };
        // A family leaves a clause out for some members by substituting nothing for it.
        for clause in clauses.iter().filter(|clause| !clause.is_empty()) {
            let (key, value) = clause
                .split_once(' ')
                .ok_or(format!("`{clause}` needs a value"))?;
            let value = value.trim();
            match key {
                "needs" => this.needs = this.needs.and(requirement(value)?),
                "effects" => this.effects = Some(Effects::parse(value)?),
                "when" => this.when.push(value),
                "ptx" => this.ptx = Some(value),
                "llvm" => this.llvm = Some(value),
                "calls" => this.calls = Some(value),
                "infer" => this.infer = Some(value),
                "cast" => this.cast = Some(value),
                "range" => this.range = Some(value),
                "tests" => this.tests = Some(value),
                "texmode" => this.texmode = Some(value),
                "note" => this.note = Some(value),
                _ => return Err(format!("unknown clause `{key}`")),
            }
        }
        Ok(this)
    }
}

pub(crate) fn requirement(text: &str) -> Result<Requirement, String> {
    Requirement::parse(text).map_err(|error| error.to_string())
}
