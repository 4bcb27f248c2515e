//! A session that is told of edits finds what a new session finds.

use std::path::Path;

use fastrand::Rng;
use warplens_driver::{Flags, Note, Place, Project, ProjectOptions, Session, SettingsChoice};

use crate::classes::PIECES;

/// What is typed anywhere, mostly to no good.
const KEYSTROKES: [&str; 8] = [
    " ",
    "\n",
    "// a\n",
    ";",
    "x",
    "1 + ",
    "__nanosleep(1);",
    "__shfl(1, 1);",
];

/// Fixed text, and between it places that each have one of two texts.
struct Document {
    parts: Vec<[String; 2]>,
}

impl Document {
    fn random(rng: &mut Rng) -> Self {
        let mut parts = Vec::new();
        for number in 0..rng.usize(1..4) {
            let piece = PIECES[rng.usize(..PIECES.len())].replace('$', &number.to_string()) + "\n";
            for part in piece.split(['«', '»']) {
                let (one, other) = part.split_once('¦').unwrap_or((part, part));
                parts.push([one, other].map(String::from));
            }
        }
        Self { parts }
    }

    fn flip(&mut self, rng: &mut Rng) {
        let choices = Vec::from_iter(self.parts.iter_mut().filter(|it| it[0] != it[1]));
        rng.choice(choices).into_iter().for_each(|it| it.reverse());
    }

    fn text(&self) -> String {
        self.parts.iter().map(|it| &*it[0]).collect()
    }
}

/// All that an editor shows, but for the calls that lead to a finding: there may be several ways.
fn shown(session: &Session, project: &Project) -> Vec<String> {
    let unit = project.unit(Path::new("typed.cu")).unwrap();
    let report = session.check_units(&[unit]).unwrap();
    let at = |place: &Place| place.range();
    let findings = report.diagnostics.iter().map(|it| {
        let labels = Vec::from_iter(it.labels.iter().map(|it: &Note| at(&it.place)));
        let edits = it.fixes.iter().flat_map(|fix| &fix.edits);
        let edits = Vec::from_iter(edits.map(|edit| at(&edit.place)));
        format!(
            "{:?} {} {:?} {labels:?} {edits:?}",
            at(&it.place),
            it.message,
            it.targets
        )
    });
    let kernels = report.units[0].kernels.iter();
    let kernels = kernels.map(|it| format!("{:?} {} {:?}", at(&it.place), it.name, it.verdicts));
    findings.chain(kernels).collect()
}

#[test]
fn edits_leave_no_trace() {
    let project = Project::new(ProjectOptions {
        flags: Flags {
            arch: Some("sm_61,sm_80".into()),
            builtin_headers: Some(true),
            host_pass: Some(true),
            ..Flags::default()
        },
        settings: SettingsChoice::None,
        ..ProjectOptions::default()
    });
    let (project, mut rng) = (project.unwrap(), Rng::with_seed(1));
    for _ in 0..300 {
        let (mut document, mut editor) =
            (Document::random(&mut rng), Session::noting_absent_files());
        let mut history = Vec::new();
        for _ in 0..8 {
            let mut text = document.text();
            if rng.bool() {
                let spaces = Vec::from_iter(text.match_indices([' ', '\n']).map(|it| it.0));
                text.insert_str(rng.choice(spaces).unwrap(), rng.choice(KEYSTROKES).unwrap());
            }
            let mut fresh = Session::default();
            fresh.set_text(Path::new("typed.cu"), text.clone());
            editor.set_text(Path::new("typed.cu"), text.clone());
            history.push(text);
            assert_eq!(
                shown(&editor, &project),
                shown(&fresh, &project),
                "\n{}",
                history.join("----\n")
            );
            if rng.bool() {
                document.flip(&mut rng);
            }
        }
    }
}
