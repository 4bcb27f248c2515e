//! The fuzz targets. `WARPLENS_FUZZ` names the one to run. Each must end without a panic.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use warplens_driver::CompilerKind;
use warplens_driver::baseline::Baseline;
use warplens_driver::options::Command;
use warplens_preprocess::{
    FileId, Language, NoBuiltins, NoFiles, Options, Sources, Symbol, preprocess, tokenize,
};
use warplens_syntax::{NameKind, Names, dump::dump};
use warplens_target::{Selection, Target};

static TARGET: LazyLock<fn(&str)> =
    LazyLock::new(|| match std::env::var("WARPLENS_FUZZ").as_deref() {
        Ok("preprocessor") => preprocessor,
        Ok("parser") => parser,
        Ok("ptx") => ptx,
        Ok("tables") => tables,
        Ok("options") => options,
        Ok("baselines") => baselines,
        Ok("compiler") => compiler,
        _ => panic!("run this through `cargo xtask fuzz`"),
    });

static SELECTION: LazyLock<Selection> = LazyLock::new(|| {
    Selection::newest(
        ["sm_61", "sm_80", "sm_90a"]
            .into_iter()
            .filter_map(Target::from_name)
            .collect(),
    )
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = warplens_preprocess::decode(bytes) {
        TARGET(&text);
    }
});

/// A target must also get the same tokens in a group as on its own.
fn preprocessor(text: &str) {
    let sources = Sources::new(NoFiles, &NoBuiltins);
    let main = sources.add("a.h", text);
    let run = |selection: &Selection| {
        preprocess(&sources, main, &Options::default(), selection)
            .classes()
            .last()
            .unwrap()
    };
    let grouped = run(&SELECTION);
    if !grouped.tokens().is_empty() {
        let alone = run(&SELECTION.restrict(grouped.targets.last().unwrap().into()));
        assert_eq!(grouped.tokens(), alone.tokens());
    }
}

/// Gives each name a kind by its last letter, so that mutation can change it.
struct ByLastLetter;

impl<'a> Names<'a> for ByLastLetter {
    fn kind(&mut self, _: bool, path: &[warplens_syntax::ast::Segment<'a>]) -> NameKind {
        self.member_kind(path[path.len() - 1].symbol)
    }

    fn member_kind(&mut self, name: Symbol) -> NameKind {
        use NameKind::*;
        let letter = name.as_str().bytes().last().unwrap_or(0);
        [
            Type,
            TypeTemplate,
            Value,
            Value,
            ValueTemplate,
            Namespace,
            Unknown,
            Unknown,
        ][usize::from(letter % 8)]
    }
}

fn parser(text: &str) {
    let tokens = tokenize(text, FileId::NONE, 0);
    dump(&tokens, Language::Cuda, &mut ByLastLetter);
    dump(&tokens, Language::C, &mut ByLastLetter);
}

fn ptx(text: &str) {
    for instruction in warplens_ptx::read(text) {
        assert!(text.get(instruction.mnemonic_range()).is_some());
        let judgement = warplens_ptx::judge(&instruction);
        judgement.name();
        for config in SELECTION.configs() {
            judgement.fault(config);
        }
    }
}

fn tables(text: &str) {
    drop(warplens_def::read(|_| Ok(text.into())));
}

/// Options can name files to read, so no word may lead out of a folder that does not exist.
fn options(text: &str) {
    let text = text.replace('/', "_");
    let words: Vec<String> = text.split_whitespace().map(String::from).collect();
    let folder = Path::new("no-such-folder");
    Command::read_pasted(&words, folder);
    for kind in [CompilerKind::Nvcc, CompilerKind::Nvrtc, CompilerKind::Clang] {
        Command::read_options(Some(kind), &words, folder);
    }
}

/// A baseline that loads must apply, and must load again as it is written.
fn baselines(text: &str) {
    static REPORT: LazyLock<warplens::Report> = LazyLock::new(|| {
        let source = "__global__ void k(int *p) { *p = __reduce_add_sync(~0u, *p); }";
        warplens::check("a.cu", source, &warplens::Options::new().arch("61,75,80")).unwrap()
    });
    let load = |text: &str| {
        std::fs::write("baseline.json", text).unwrap();
        Baseline::load(Path::new("baseline.json"))
    };
    if let Ok(baseline) = load(text) {
        baseline.apply(&mut REPORT.clone());
        assert_eq!(load(&baseline.text()).unwrap().text(), baseline.text());
    }
}

/// Debug builds verify the IR after each pass, and report a fault there as a refusal.
fn compiler(text: &str) {
    let options = warplens::Options::new();
    drop(warplens::check(
        "a.cu",
        text,
        &options.clone().arch("61,90a"),
    ));
    if let Err(error) = warplens::compile("a.cu", text, &options.arch("90")) {
        assert!(
            !error.to_string().contains("error: internal error"),
            "{error}"
        );
    }
}
