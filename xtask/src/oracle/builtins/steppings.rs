//! The AMD targets that LLVM 22 has dropped, against LLVM 19.
//!
//! That release has fewer builtins and features than the rows. So what is measured is how a dropped
//! target differs from its successor, which the other oracles cover; the rows must differ just so.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use warplens_amdasm::requirement_of;
use warplens_target::{Config, Target, TargetSet};

use super::calls::{self, Call};
use super::targets::{clang_features, clang_macros, compare, lds_limit, spell};
use super::{clang, ir};
use crate::oracle::hip::assembly;
use crate::suite::{Options, expect_none};
use crate::tools::{self, older_llvm};

type Facts = BTreeSet<String>;

pub fn run(options: &Options) -> Result<()> {
    let mut calls = calls::all(true);
    calls.retain(|call| !call.builtin.is_intrinsic());
    calls.dedup_by_key(|call| call.builtin);
    let calls = Vec::from_iter(&calls);
    let mut problems = Vec::new();
    for target in TargetSet::amd()
        .filter(|it| it.name() != it.llvm_name())
        .iter()
    {
        let successor = Target::from_name(target.llvm_name()).context("no successor")?;
        let (config, newer) = (Config::newest(target), Config::newest(successor));
        let (of_target, of_successor) = (
            measure(&config, &calls, options)?,
            measure(&newer, &calls, options)?,
        );
        ensure!(
            of_target.len() > calls.len(),
            "LLVM 19 took next to nothing"
        );
        let words = Vec::from_iter(of_target.union(&of_successor));
        let ours = &rows(&config, &calls, &words) ^ &rows(&newer, &calls, &words);
        println!("{target}: {} facts", of_target.len());
        problems.extend(compare(
            target,
            "differences",
            ours,
            &of_target ^ &of_successor,
        ));
        problems.extend(lds_limit(older_llvm, &config)?);
    }
    expect_none(&problems)
}

/// The features, macros, words of assembly and builtins that LLVM 19 has for a target.
fn measure(config: &Config, calls: &[&Call], options: &Options) -> Result<Facts> {
    let mut facts = clang_features(older_llvm, config.target)?;
    facts.extend(clang_macros(older_llvm, config)?);
    facts.extend(assembly::taken_by_older_llvm(config)?);
    let module = clang::module(older_llvm, calls, config)?;
    for index in ir::functions(&module).into_keys() {
        if !options.full || is_selected(&module, index, config)? {
            facts.insert(calls[index].name().to_owned());
        }
    }
    Ok(facts)
}

/// llc stops at its first failure, so it gets one function at a time.
fn is_selected(module: &str, index: usize, config: &Config) -> Result<bool> {
    let mut extract = older_llvm("llvm-extract")?;
    extract.args(["-S", &format!("--func=p{index}")]);
    let function = tools::run_with_input(&mut extract, module)?.into_stdout()?;
    let mut llc = older_llvm("llc")?;
    llc.args(["-O1", "-filetype=obj", "-o", "/dev/null"]);
    llc.arg(format!("-mcpu={}", config.target));
    Ok(tools::run_with_input(llc.env("LLVM_DISABLE_SYMBOLIZATION", "1"), &function)?.success)
}

/// The same from the rows.
fn rows(config: &Config, calls: &[&Call], words: &[&String]) -> Facts {
    let mut facts = spell(config.c_macros());
    facts.extend(config.target.features().map(|it| it.name().to_owned()));
    let is_taken = |word: &&&String| requirement_of(word).is_some_and(|it| it.holds(config));
    facts.extend(words.iter().filter(is_taken).map(|&it| it.clone()));
    let working = calls.iter().filter(|call| call.requirement().holds(config));
    facts.extend(working.map(|call| call.name().to_owned()));
    facts
}
