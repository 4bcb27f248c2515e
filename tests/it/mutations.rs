//! Damaged examples must give a result or a message, never an internal failure.
//!
//! `WARPLENS_MUTATIONS=N` tries N damaged copies of each example, for a longer search.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use warplens::{Code, CompileError, Options};

use crate::harness::ROOT;

/// Cuts the text short, or drops or replaces a few of its words and signs.
fn damage(text: &str, rng: &mut Rng) -> String {
    let mut pieces = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with("//")) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        for run in line.split_inclusive(|c| !is_word(c)) {
            let (word, sign) = run.split_at(run.trim_end_matches(|c| !is_word(c)).len());
            pieces.extend([word, sign].into_iter().filter(|piece| !piece.is_empty()));
        }
        pieces.push("\n");
    }
    let solid: Vec<_> = (0..pieces.len())
        .filter(|&at| !pieces[at].trim().is_empty())
        .collect();
    let is_name = |piece: &str| piece.starts_with(char::is_alphanumeric) || piece.starts_with('_');
    for _ in 0..rng.u32(1..4) {
        let at = solid[rng.usize(..solid.len())];
        match rng.u32(..10) {
            0 => return pieces[..at].concat(),
            1 | 2 => pieces[at] = "",
            // A word for a word and a sign for a sign, so that much of it still parses.
            _ => {
                let alike = solid
                    .iter()
                    .map(|&other| pieces[other])
                    .filter(|other| is_name(other) == is_name(pieces[at]));
                pieces[at] = rng.choice(Vec::from_iter(alike)).unwrap();
            }
        }
    }
    pieces.concat()
}

#[test]
fn damaged_examples_never_fail_internally() {
    let copies = std::env::var("WARPLENS_MUTATIONS").map_or(2, |count| count.parse().unwrap());
    let options = Options::new().arch("sm_90").builtin_headers(true);
    let (mut failures, mut compiled) = (Vec::new(), 0);
    for folder in ["examples", "tests/check", "tests/kernels", "tests/systems"] {
        for entry in fs::read_dir(Path::new(ROOT).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path
                .extension()
                .is_none_or(|extension| extension != "cu" && extension != "c")
            {
                continue;
            }
            let text = fs::read_to_string(&path).unwrap();
            let rng = &mut Rng::with_seed(text.len() as u64);
            for _ in 0..copies {
                let source = damage(&text, rng);
                match warplens::compile(&path, &source, &options) {
                    Ok(_) => compiled += 1,
                    Err(CompileError::Source(diagnostics)) => {
                        let internal = diagnostics
                            .iter()
                            .find(|diagnostic| diagnostic.code == Code::Internal);
                        let changed =
                            Vec::from_iter(source.lines().filter(|line| !text.contains(line)))
                                .join("\n");
                        failures.extend(
                            internal.map(|failure| format!("{failure}\nwith the lines\n{changed}")),
                        );
                    }
                    Err(other) => panic!("{other}"),
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(compiled > 0, "no damaged example got through all stages");
}
