//! The cache between runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use warplens_driver::{Cache, Flags, MacroOption, Project, ProjectOptions, Session};

use crate::harness::{DOT, Folder, ROOT};

const UNITS: [(&str, &str); 3] = [
    (
        "src/a.cu",
        "#include \"one.h\"\n#include <two.h>\n__global__ void a(int *x) { BODY }\n",
    ),
    (
        "src/b.cu",
        "#if __has_include(<three.h>) || defined(FLAG)\n#include \"one.h\"\n#endif\n",
    ),
    (
        "src/c.cu",
        "__global__ void c(int *x) { *x = __shfl(*x, 0); }\n",
    ),
];
const FOLDERS: [&str; 3] = ["src", "first", "second"];
const HEADERS: [&str; 3] = ["one.h", "two.h", "three.h"];
/// Some have equal lengths, so that no size tells them apart.
const TEXTS: [&str; 7] = [
    "",
    "#undef BODY\n#define BODY *x = __dp4a(1, 2, 3);\n",
    "#undef BODY\n#define BODY *x = __dp4a(1, 2,  );\n",
    "#pragma once\n#include <three.h>\n",
    "#if __CUDA_ARCH__ < 700\n#error old\n#endif\n",
    "#if __CUDA_ARCH__ > 700\n#error new\n#endif\n",
    "#pragma once\n__global__ void nap() { __nanosleep(1); }\n",
];

/// The whole report, and how many builds came from the cache.
fn check(path: &Path, flags: &Flags, cache: Option<&Path>) -> (String, usize) {
    let options = ProjectOptions {
        flags: flags.clone(),
        infers_flags: true,
        ..ProjectOptions::default()
    };
    let inputs = Project::new(options).unwrap().discover(&[path.to_owned()]);
    let mut session = Session::default();
    session.cache = cache.and_then(Cache::in_folder);
    let report = session.check(inputs.unwrap()).unwrap();
    (
        format!("{report:#?}"),
        session.cache.map_or(0, |it| it.hits()),
    )
}

fn flags(arch: &str) -> Flags {
    Flags {
        arch: Some(arch.into()),
        builtin_headers: Some(true),
        ..Flags::default()
    }
}

fn entries(cache: &Path) -> Vec<PathBuf> {
    let folders = cache.join("checks").read_dir().unwrap();
    let files = folders
        .flat_map(|it| it.unwrap().path().read_dir())
        .flatten();
    files.map(|it| it.unwrap().path()).collect()
}

/// Lets the files grow old enough for the cache to go by their stamps.
fn settle() {
    std::thread::sleep(Duration::from_millis(120));
}

/// Writes a file, and gives it its old time.
fn edit_unseen(path: &Path, text: &str) {
    let modified = path.metadata().unwrap().modified().unwrap();
    fs::write(path, text).unwrap();
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(modified).unwrap();
}

#[test]
fn cached_results_equal_fresh_ones_under_random_changes() {
    let (folder, cache) = (Folder::with(&UNITS), Folder::with(&[]));
    let mut random = fastrand::Rng::with_seed(18);
    let mut flags = flags("sm_60,sm_80");
    let mut hits = 0;
    for step in 0..120 {
        let [place, name] = [FOLDERS, HEADERS].map(|it| random.choice(it).unwrap());
        let header = format!("{place}/{name}");
        match random.u8(..12) {
            0..4 => folder.write(&header, random.choice(TEXTS).unwrap()),
            4..7 => drop(fs::remove_file(folder.path(&header))),
            7 => {
                let mut folders = FOLDERS.map(|it| folder.path(it));
                random.shuffle(&mut folders);
                flags.include_dirs = folders[..random.usize(..3)].to_vec();
            }
            8 => flags.macros = Vec::from_iter(random.bool().then(|| MacroOption::define("FLAG"))),
            9 => flags.arch = random.choice(["sm_60,sm_80", "sm_70"]).map(String::from),
            _ => {
                let twin = random.choice([1, 4]).unwrap();
                folder.write("src/one.h", TEXTS[twin]);
                settle();
                check(&folder.path(""), &flags, Some(&cache.path("")));
                edit_unseen(&folder.path("src/one.h"), TEXTS[twin + 1]);
                random.bool().then(settle);
            }
        }
        let (cached, count) = check(&folder.path(""), &flags, Some(&cache.path("")));
        assert_eq!(
            cached,
            check(&folder.path(""), &flags, None).0,
            "step {step}"
        );
        hits += count;
    }
    assert!((120..350).contains(&hits), "{hits}");
}

#[test]
#[cfg(unix)]
fn a_header_that_changes_after_its_stamp_was_seen_is_read_as_it_is() {
    let files = [
        ("a.cu", "#include \"one.h\"\n"),
        ("b.cu", "#define FLAG\n#include \"one.h\"\n"),
        (
            "one.h",
            "// A long line, and then:\n#ifdef FLAG\n#error é\n#endif\n",
        ),
    ];
    let (folder, cache) = (Folder::with(&files), Folder::with(&[]));
    settle();
    check(&folder.path(""), &flags("sm_80"), Some(&cache.path("")));
    let project = Project::new(ProjectOptions {
        flags: flags("sm_80"),
        infers_flags: true,
        ..ProjectOptions::default()
    })
    .unwrap();
    let mut session = Session::default();
    session.cache = Cache::in_folder(&cache.path(""));
    let findings = |name| {
        let inputs = project.discover(&[folder.path(name)]).unwrap();
        session.check(inputs).unwrap().diagnostics.len()
    };
    assert_eq!(findings("a.cu"), 0);
    folder.write("one.h", "");
    assert_eq!(findings("b.cu"), 0);
    assert_eq!(session.cache.as_ref().unwrap().hits(), 1);
}

#[test]
fn every_kind_of_finding_comes_back_whole() {
    let (cases, cache) = (Path::new(ROOT).join("tests/check"), Folder::with(&[]));
    let run = || check(&cases, &flags("sm_52,sm_70,sm_90a"), Some(&cache.path("")));
    let ((fresh, _), (cached, hits)) = (run(), run());
    assert_eq!(cached, fresh);
    assert_eq!(hits, fresh.matches("UnitReport {").count());
}

#[test]
fn a_damaged_or_foreign_entry_is_a_miss() {
    let (folder, cache) = (
        Folder::with(&[("a.cu", DOT), ("b.cu", "")]),
        Folder::with(&[]),
    );
    let run = || check(&folder.path(""), &flags("sm_60"), Some(&cache.path("")));
    let fresh = run();
    let damages: [fn(&mut [Vec<u8>]); 4] = [
        |all| all.swap(0, 1),
        |all| all.iter_mut().for_each(Vec::clear),
        |all| all.iter_mut().for_each(|it| it.truncate(40)),
        |all| all.iter_mut().for_each(|it| it[40] ^= 1),
    ];
    for damage in damages {
        let paths = entries(&cache.path(""));
        let mut contents = Vec::from_iter(paths.iter().map(|it| fs::read(it).unwrap()));
        damage(&mut contents);
        paths
            .iter()
            .zip(contents)
            .for_each(|(path, it)| fs::write(path, it).unwrap());
        assert_eq!(run(), fresh);
        assert_eq!(run().1, 2);
    }
}

#[test]
fn the_program_keeps_it_out_of_git_and_can_do_without() {
    let folder = Folder::with(&[("a.cu", &format!("{DOT}{}", "int f(int);\n".repeat(2000)))]);
    let run = |off, options| {
        let variables = [("WARPLENS_CACHE_DIR", "kept"), ("WARPLENS_NO_CACHE", off)];
        folder
            .run_with(&variables, &format!("check a.cu --arch 60 {options}"))
            .stdout
    };
    let fresh = run("1", "");
    assert_eq!(run("", "--no-cache"), fresh);
    assert!(!folder.path("kept").exists());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(run("", ""), fresh));
        }
    });
    assert_eq!(folder.read("kept/checks/.gitignore"), "*\n");
    assert_eq!(
        (run("", ""), entries(&folder.path("kept")).len()),
        (fresh, 1)
    );
}
