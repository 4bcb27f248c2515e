//! A unit that goes by the searches of earlier ones finds the same files, and asks the same questions.

use std::path::PathBuf;

use fastrand::Rng;
use warplens_preprocess::{
    Installation, NoBuiltins, NoFiles, Options, Replaceable, Sources, Subset, TargetSet,
    preprocess_with_libraries, with_probes,
};

use crate::{selection, words};

const FOLDERS: [&str; 5] = ["a", "b", "c", "c/sub", "system"];
const NAMES: [&str; 4] = ["one.h", "two.h", "sub/one.h", "vector"];

fn includes(random: &mut Rng) -> String {
    let line = |_| {
        let name = random.choice(NAMES).unwrap();
        match random.u8(..5) {
            0 => format!("#include \"{name}\"\n"),
            1 => format!("#include_next <{name}>\n"),
            2 => format!("#if __has_include(<{name}>)\nhas\n#endif\n"),
            _ => format!("#include <{name}>\n"),
        }
    };
    (0..3).map(line).collect()
}

fn folders(random: &mut Rng, most: usize) -> Vec<PathBuf> {
    let count = random.usize(1..=most);
    Vec::from_iter((0..count).map(|_| random.choice(FOLDERS).unwrap().into()))
}

#[test]
fn later_units_find_and_ask_what_they_would_alone() {
    for seed in 0..30 {
        let random = &mut Rng::with_seed(seed);
        let mut both = [(); 2].map(|()| Sources::new(NoFiles, &NoBuiltins));
        both[0].expect_many_units();
        let (mut options, mut installed) = (Options::default(), vec!["system".into()]);
        for sources in &both {
            sources.add("main.cu", "");
        }
        for step in 0..60 {
            let path = [random.choice(FOLDERS), random.choice(NAMES)].map(Option::unwrap);
            let path = PathBuf::from_iter(path);
            let text = format!(
                "#pragma once\n{} {step}\n{}",
                path.display(),
                includes(random)
            );
            match if step < 10 { 0 } else { random.u8(..12) } {
                0 => (both.iter_mut()).for_each(|it| it.replace(&path, text.clone())),
                1 => both.iter_mut().for_each(|it| it.forget(&path)),
                2 => options.include_dirs = folders(random, 3),
                3 => installed = folders(random, 2),
                4 => options.subset = random.choice([Subset::Never, Subset::default()]).unwrap(),
                _ => {}
            }
            let library = Installation {
                name: "library",
                version: None,
                replaces: Some(Replaceable::Standard),
                folders: installed.clone(),
                targets: TargetSet::ALL,
                macros: Vec::new(),
            };
            let text = includes(random);
            for sources in &mut both {
                sources.replace("main.cu".as_ref(), text.clone());
            }
            // This drops all that is known of searches.
            both[1].forget("nothing".as_ref());
            let [kept, fresh] = both.each_ref().map(|sources| {
                let main = sources.load("main.cu".as_ref()).unwrap();
                let (find, targets) = (|| vec![library.clone()], selection("sm_80"));
                let run = || preprocess_with_libraries(sources, main, &options, &targets, &find);
                let (unit, probes) = with_probes(run);
                let class = unit.classes().next().unwrap();
                let missing = Vec::from_iter(class.missing_includes.iter().map(|it| it.name));
                (words(&class), missing, probes)
            });
            assert_eq!(kept, fresh, "seed {seed}, step {step}");
        }
    }
}
