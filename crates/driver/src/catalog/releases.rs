//! Entries for the host API and for CCCL's names, which depend on the toolkit alone.

use warplens_headers::{Declaration, Replacement, declarations_named, header_name};
use warplens_preprocess::{Token, spell, sym};
use warplens_target::Requirement;

use super::{Entry, Kind};

/// A function, type, enumerator or namespace member, or a field as `cudaDeviceProp::clockRate`.
pub(super) fn named(name: &str) -> Vec<Entry> {
    let replacement = Replacement::of(name);
    let name = replacement.map_or(name, |it| it.name);
    let (scope, last) = name.rsplit_once("::").unwrap_or(("", name));
    let own = declarations_named(last).filter(|it| it.namespace() == scope);
    let holders = declarations_named(scope).filter(|it| it.namespace().is_empty());
    let mut entries: Vec<Entry> = Vec::new();
    for declaration in own.chain(holders).filter(is_measured) {
        for (signature, requires) in forms(declaration, last) {
            let signature = signature.unwrap_or_else(|| name.to_owned());
            if entries.iter().all(|it| it.signature != signature) {
                entries.push(Entry {
                    header: public_header(declaration),
                    ..Entry::new(Kind::Cuda, name.to_owned(), signature, requires)
                });
            }
        }
    }
    entries
}

fn is_measured(declaration: &Declaration) -> bool {
    let header = header_name(declaration.header());
    header.contains("/measured") || declaration.text().contains("__wl_declared")
}

fn public_header(declaration: Declaration) -> Option<&'static str> {
    match header_name(declaration.header()) {
        name if name.contains("/driver_") => Some("cuda.h"),
        name if name.contains("/entry_point_") => Some("cudaTypedefs.h"),
        name if name.starts_with("__") || name.starts_with("implicit/") => None,
        name => Some(name),
    }
}

/// Each way in which the declaration, or one of its members, declares `name`. What the built-in
/// headers do not model has no text.
fn forms(declaration: Declaration, name: &str) -> Vec<(Option<String>, Requirement)> {
    let tokens = declaration.tokens();
    let open = tokens.iter().position(|it| it.text == sym::L_BRACE);
    let (head, body) = tokens.split_at(open.unwrap_or(tokens.len()));
    let mentions = |tokens: &[Token]| tokens.iter().any(|it| it.text.as_str() == name);
    let (outer, head_text) = unmarked(head);
    if mentions(head) {
        let is_opaque = head.iter().any(|it| it.text == sym::WL_OPAQUE);
        return vec![((!is_opaque).then_some(head_text), outer)];
    }
    let members = body.split(|it| matches!(it.text, sym::L_BRACE | sym::SEMI | sym::COMMA));
    let form = |member: &[Token]| {
        let (own, text) = unmarked(member);
        (Some(text), own.and(outer.clone()))
    };
    members.filter(|it| mentions(it)).map(form).collect()
}

fn unmarked(mut tokens: &[Token]) -> (Requirement, String) {
    let (mut requirement, mut kept) = (Requirement::ANY, Vec::new());
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        match (first.text, rest) {
            (sym::WL_DECLARED, [_, text, _, rest @ ..]) => {
                let stated = Requirement::parse(text.text.as_str().trim_matches('"'));
                requirement = requirement.and(stated.unwrap_or(Requirement::ANY));
                tokens = rest;
            }
            (sym::ATTRIBUTE, [_, _, _, _, _, rest @ ..]) => tokens = rest,
            (sym::SEMI, _) => {}
            _ => kept.push(*first),
        }
    }
    (requirement, spell(&kept))
}

#[cfg(test)]
mod tests {
    use warplens_target::{Config, Target, Toolkit};

    use super::super::{Explanation, explain};
    use super::*;

    #[test]
    fn every_replaced_name_went_with_the_release_that_its_row_names() {
        let mut wrong = Vec::new();
        for row in Replacement::all() {
            let removal: Toolkit = row.removed_in.parse().unwrap();
            let last = Toolkit::all().rfind(|&it| it < removal).unwrap();
            let config = |toolkit| Config {
                toolkit,
                ..Config::newest(Target::from_name("sm_90").unwrap())
            };
            let went = |it: &Entry| {
                it.requires.holds(&config(last)) && !it.requires.holds(&config(removal))
            };
            match explain(row.name) {
                Ok(Explanation::Entries { entries, .. }) if entries.iter().any(went) => {}
                _ => wrong.push(row.name),
            }
        }
        assert_eq!(wrong, [""; 0]);
    }
}
