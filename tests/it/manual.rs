//! Runs the manual's examples, and keeps its generated pages current.

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect_file;
use warplens::Code;

use crate::harness::{Folder, ROOT, assert_has, list, run_in};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap();
    let paths = docs
        .map(|entry| entry.unwrap().path())
        .chain([Path::new(ROOT).join("README.md")]);
    let paths =
        paths.filter(|path| path.is_file() && path.extension().is_some_and(|it| it == "md"));
    paths
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The text of each fenced block in a language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// In a `console` block, what follows `$ warplens` is what it prints; a line `...` stands for any.
#[test]
fn transcripts_are_true() {
    let mut count = 0;
    for (path, page) in pages() {
        let transcripts = blocks(&page, "console").flat_map(|it| it.split("$ warplens ").skip(1));
        for transcript in transcripts {
            let (arguments, expected) = transcript.split_once('\n').unwrap_or((transcript, ""));
            let run = run_in(ROOT.as_ref(), "", arguments);
            let printed = run.stdout + &run.stderr;
            let mut actual = printed.lines().map(str::trim_end);
            let mut may_skip = false;
            for line in expected.trim_end().lines() {
                if line.trim() != "..." {
                    let found = actual.find(|it| !may_skip || *it == line);
                    assert_eq!(
                        found,
                        Some(line),
                        "{}: {arguments}\n{printed}",
                        path.display()
                    );
                }
                may_skip = line.trim() == "...";
            }
            assert!(
                may_skip || actual.all(str::is_empty),
                "{arguments} prints more:\n{printed}"
            );
            count += 1;
        }
    }
    assert!(count > 0);
}

/// Those in `sh` blocks that need nothing but `examples/` and write no file.
#[test]
fn commands_run() {
    for (path, page) in pages() {
        let lines = blocks(&page, "sh").flat_map(str::lines);
        for arguments in lines.filter_map(|line| line.strip_prefix("warplens ")) {
            let is_lookup = arguments.starts_with("explain") || arguments.starts_with("list");
            let writes = [" -o ", ">", "|"].iter().any(|it| arguments.contains(it));
            if (is_lookup || arguments.contains(" examples")) && !writes {
                let run = run_in(ROOT.as_ref(), "", arguments);
                assert_ne!(
                    run.status,
                    2,
                    "{}: {arguments}\n{}",
                    path.display(),
                    run.stderr
                );
            }
        }
    }
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        let prose = page
            .split("\n```")
            .step_by(2)
            .flat_map(|text| text.split('`').step_by(2));
        for link in prose.flat_map(|text| text.split("](").skip(1)) {
            let target = link.split([')', '#']).next().unwrap();
            let exists = target.contains("://") || path.with_file_name(target).exists();
            assert!(exists, "{} links to {target}", path.display());
        }
    }
}

#[test]
fn the_settings_of_the_manual_are_valid() {
    let page = fs::read_to_string(format!("{ROOT}/docs/settings.md")).unwrap();
    let settings = blocks(&page, "toml").next().unwrap();
    let folder = Folder::with(&[("warplens.toml", settings), ("src/hopper/gemm.cu", "")]);
    assert_eq!(
        folder.verdicts("check src"),
        "src/hopper/gemm.cu: sm_90a ok"
    );
}

#[test]
fn the_editors_page_quotes_the_tested_snippets() {
    let read = |path| fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    for snippet in [
        "editors/neovim/warplens.lua",
        "editors/helix/languages.toml",
    ] {
        assert_has(&read("docs/editors.md"), &read(snippet));
    }
}

#[test]
fn each_code_is_reported_for_its_bad_example_and_not_for_its_good_one() {
    let without_examples = [Code::Unsupported, Code::Limit, Code::Internal];
    for code in Code::ALL.iter().filter(|it| !without_examples.contains(it)) {
        let codes_in = |example: &str| {
            let arguments = example
                .lines()
                .next()
                .unwrap()
                .trim_start_matches("// warplens ");
            let report = Folder::with(&[("a.cu", example)]).json(&format!("{arguments} a.cu"));
            let diagnostics = list(&report["diagnostics"]).iter();
            diagnostics.map(|it| it["code"].clone()).collect::<Vec<_>>()
        };
        let found: Vec<_> = blocks(code.explanation(), "cuda").map(codes_in).collect();
        let [bad, good] = &found[..] else {
            panic!("{code:?} needs two examples")
        };
        assert!(
            bad.contains(&code.name().into()) && good.is_empty(),
            "{code:?}: {found:?}"
        );
    }
}

#[test]
fn the_page_of_codes_is_current() {
    let mut page = String::from(
        "# Diagnostic codes\n\n\
         <!-- Made from crates/diagnostic/codes/ by `UPDATE_EXPECT=1 cargo test`. -->\n\n\
         `warplens explain CODE` prints the same texts.\n\n\
         | Code | Severity | Verdict | Meaning |\n|---|---|---|---|\n",
    );
    for code in Code::ALL {
        let (name, severity, verdict) =
            (code.name(), code.severity().name(), code.verdict().name());
        page += &format!(
            "| [`{name}`](#{name}) | {severity} | {verdict} | {} |\n",
            code.summary()
        );
    }
    for code in Code::ALL {
        page += &format!("\n## {}\n\n{}", code.name(), code.explanation());
    }
    expect_file![format!("{ROOT}/docs/diagnostics.md")].assert_eq(&page);
}
