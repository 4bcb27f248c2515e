//! Entries for the CUDA device API, read off the tokens of the built-in headers.
//!
//! The links of a function are what its body names, directly or through helpers. No overload is
//! resolved, so they describe the function and never decide a verdict.

use warplens_db::Builtin;
use warplens_headers::{
    Declaration, Visible, all_declarations, declarations_named, header_name, header_requirement,
};
use warplens_preprocess::{IncludedHeader, Span, Symbol, Token, TokenKind, literal, spell, sym};
use warplens_target::Requirement;

use super::cursor::is_asm;
use super::{Entry, Kind};

const MOST_HELPER_DEPTH: usize = 3;

/// Instructions that say nothing about what a function does.
const PLUMBING: &[&str] = &["mov", "selp", ".reg"];

/// Clang's target-neutral builtins are not in the tables: the start of a name, and what it becomes.
#[rustfmt::skip]
const GENERIC: &[(&str, Option<&str>, &str)] = &[
    ("__scoped_atomic_fetch_add", None, "atom.add"),
    ("__scoped_atomic_fetch_sub", None, "atom.add"),
    ("__scoped_atomic_fetch_min", None, "atom.min"),
    ("__scoped_atomic_fetch_max", None, "atom.max"),
    ("__scoped_atomic_fetch_and", None, "atom.and"),
    ("__scoped_atomic_fetch_or", None, "atom.or"),
    ("__scoped_atomic_fetch_xor", None, "atom.xor"),
    ("__scoped_atomic_exchange", None, "atom.exch"),
    ("__scoped_atomic_compare_exchange", None, "atom.cas"),
    ("__builtin_sqrt", Some("llvm.sqrt"), "sqrt"),
    ("__builtin_fmax", Some("llvm.maxnum"), "max"),
    ("__builtin_fmin", Some("llvm.minnum"), "min"),
    ("__builtin_fma", Some("llvm.fma"), "fma.rn"),
    ("__builtin_fabs", Some("llvm.fabs"), "abs"),
    ("__builtin_copysign", Some("llvm.copysign"), "copysign"),
    ("__builtin_floor", Some("llvm.floor"), "cvt.rmi"),
    ("__builtin_ceil", Some("llvm.ceil"), "cvt.rpi"),
    ("__builtin_trunc", Some("llvm.trunc"), "cvt.rzi"),
    ("__builtin_rint", Some("llvm.rint"), "cvt.rni"),
    ("__builtin_popcount", Some("llvm.ctpop"), "popc"),
    ("__builtin_clz", Some("llvm.ctlz"), "clz"),
    ("__builtin_bitreverse", Some("llvm.bitreverse"), "brev"),
    ("__builtin_trap", Some("llvm.trap"), "trap"),
];

pub(super) fn all() -> impl Iterator<Item = Entry> {
    all_declarations().filter_map(entry)
}

/// Those outside any namespace whose names start with `prefix`.
pub(super) fn starting_with(prefix: &str) -> impl Iterator<Item = Entry> {
    let starts = move |it: &Declaration| it.name().starts_with(prefix) && it.namespace().is_empty();
    all_declarations().filter(starts).filter_map(entry)
}

/// `name` may have some of its namespaces: `reduce` or `cooperative_groups::reduce`. An alias such
/// as `cg::` is ignored.
pub(super) fn named(name: &str) -> Vec<Entry> {
    let last = name.rsplit("::").next().unwrap_or(name);
    let mut entries: Vec<Entry> = declarations_named(last).filter_map(entry).collect();
    if entries.iter().any(|entry| entry.name.ends_with(name)) {
        entries.retain(|entry| entry.name.ends_with(name));
    }
    entries
}

/// Whether some declaration of this name in the built-in headers has a requirement.
pub(crate) fn depends_on_target(name: &str) -> bool {
    let mut tokens = declarations_named(name).flat_map(|it| it.tokens());
    tokens.any(|token| matches!(token.text, sym::WL_DECLARED | sym::WL_NEEDS))
}

/// Nothing for types, helpers and the standard library.
fn entry(declaration: Declaration) -> Option<Entry> {
    let namespace = declaration.namespace();
    let is_private = |part: &str| part == "std" || part.starts_with("__");
    if namespace.split("::").any(is_private) || declaration.name().starts_with("__wl_") {
        return None;
    }
    let tokens = declaration.tokens();
    let head = &tokens[..head_length(tokens)];
    let has = |word| head.iter().any(|token| token.text == word);
    if !has(sym::DEVICE) && !has(sym::WL_REGISTERS) {
        return None;
    }
    let name = match namespace {
        "" => declaration.name().to_owned(),
        _ => format!("{namespace}::{}", declaration.name()),
    };
    let header = header_name(declaration.header());
    let is_public = !header.starts_with("implicit/") && !header.starts_with("__");
    let mut entry = Entry {
        header: is_public.then_some(header),
        note: has(sym::TEMPLATE).then(|| "Some template arguments may need more.".to_owned()),
        ..Entry::new(
            Kind::Cuda,
            name,
            signature(head),
            requirement(declaration, head),
        )
    };
    add_links(&mut entry, declaration, &mut vec![declaration], 0);
    Some(entry)
}

/// The tokens before the body or the semicolon.
fn head_length(tokens: &[Token]) -> usize {
    let mut depth = 0_i32;
    let ends = |token: &Token| {
        depth += i32::from(token.text == sym::L_PAREN) - i32::from(token.text == sym::R_PAREN);
        depth == 0 && matches!(token.text, sym::L_BRACE | sym::SEMI)
    };
    tokens.iter().position(ends).unwrap_or(tokens.len())
}

/// The head without qualifiers and attributes.
fn signature(head: &[Token]) -> String {
    let mut kept = Vec::new();
    let mut tokens = head.iter().copied();
    while let Some(token) = tokens.next() {
        match token.text {
            sym::WL_DECLARED
            | sym::WL_NEEDS
            | sym::WL_REGISTERS
            | sym::WL_UNLESS
            | sym::ATTRIBUTE => {
                let mut depth = 0;
                tokens.find(|token| {
                    depth += i32::from(token.text == sym::L_PAREN);
                    depth -= i32::from(token.text == sym::R_PAREN);
                    depth == 0
                });
            }
            sym::DEVICE | sym::HOST | sym::INLINE | sym::FORCEINLINE | sym::NOINLINE => {}
            sym::STATIC | sym::EXTERN | sym::WL_OPAQUE => {}
            _ if token.kind == TokenKind::String => {}
            _ => kept.push(token),
        }
    }
    spell(&kept).replace("__wl::", "").replace("( ", "(")
}

fn requirement(declaration: Declaration, head: &[Token]) -> Requirement {
    let header = declaration.header();
    let visible = Visible::new(&[IncludedHeader {
        header,
        span: Span::NONE,
    }]);
    let mut attributes = vec![head];
    let mut path = "";
    for name in declaration.namespace().split("::") {
        if let Some(namespace) = visible.child_namespace(path, Symbol::new(name)) {
            attributes.push(namespace.attributes());
            path = namespace.path();
        }
    }
    let triples = attributes.iter().flat_map(|tokens| tokens.windows(3));
    let stated = triples.filter(|it| matches!(it[0].text, sym::WL_DECLARED | sym::WL_NEEDS));
    let stated = stated.map(|it| it[2].text.as_str().trim_matches('"'));
    (stated.chain(header_requirement(header)))
        .filter_map(|text| Requirement::parse(text).ok())
        .fold(Requirement::ANY, Requirement::and)
}

fn add_links(entry: &mut Entry, from: Declaration, seen: &mut Vec<Declaration>, depth: usize) {
    let mut tokens = from.tokens();
    while let [token, rest @ ..] = tokens {
        let name = token.text.as_str();
        tokens = rest;
        if token.kind != TokenKind::Identifier || name == from.name() {
            continue;
        }
        if token.text == sym::WL_TARGET && rest[1].text.as_str() == "\"amd\"" {
            // The branch for AMD's GPUs is no part of CUDA's chain.
            tokens = after_statement(rest);
        } else if is_asm(token) {
            add_asm(entry, rest);
        } else if let Some(builtin) = Builtin::from_name(name) {
            add_builtin(entry, builtin);
        } else if let Some((_, intrinsic, ptx)) = GENERIC.iter().find(|it| name.starts_with(it.0)) {
            add_new(&mut entry.intrinsics, intrinsic.map(str::to_owned));
            add_new(&mut entry.ptx, [(*ptx).to_owned()]);
        } else if depth < MOST_HELPER_DEPTH
            && let Some(helper) = only_function_named(name).filter(|it| !seen.contains(it))
        {
            seen.push(helper);
            add_links(entry, helper, seen, depth + 1);
        }
    }
}

fn after_statement(tokens: &[Token]) -> &[Token] {
    let mut depth = 0_i32;
    let ends = |token: &Token| {
        depth += i32::from(token.text == sym::L_BRACE) - i32::from(token.text == sym::R_BRACE);
        depth == 0 && matches!(token.text, sym::R_BRACE | sym::SEMI)
    };
    &tokens[tokens.iter().position(ends).unwrap_or(tokens.len())..]
}

fn only_function_named(name: &str) -> Option<Declaration> {
    let mut declarations = declarations_named(name);
    let only = declarations
        .next()
        .filter(|_| declarations.next().is_none())?;
    let head = &only.tokens()[..head_length(only.tokens())];
    (head.iter().any(|token| token.text == sym::DEVICE)).then_some(only)
}

/// `rest` follows the `asm` keyword of a statement or a label.
fn add_asm(entry: &mut Entry, rest: &[Token]) {
    let is_string = |token: &&Token| token.kind == TokenKind::String;
    let strings = rest
        .iter()
        .skip_while(|it| !is_string(it))
        .take_while(is_string);
    let text: String = strings
        .map(|it| literal::quoted(it.text.as_str()).text())
        .collect();
    if text.starts_with("llvm.") {
        return (Builtin::from_intrinsic(&text).into_iter()).for_each(|it| add_builtin(entry, it));
    }
    let instructions = warplens_ptx::read(&text).filter(|it| !PLUMBING.contains(&it.words[0].text));
    add_new(&mut entry.ptx, instructions.map(|it| it.mnemonic()));
}

fn add_builtin(entry: &mut Entry, builtin: Builtin) {
    add_new(&mut entry.builtins, [builtin.name().to_owned()]);
    add_new(&mut entry.intrinsics, builtin.intrinsics());
    add_new(&mut entry.ptx, builtin.ptx());
}

fn add_new(list: &mut Vec<String>, items: impl IntoIterator<Item = String>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
