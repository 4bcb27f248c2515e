//! Runs the front end and the checker on a text.

use warplens_check::{Options, check};
use warplens_diagnostic::{Diagnostic, Kernel};
use warplens_preprocess::{FileId, Language, NoFiles, Sources, Span, preprocess};
use warplens_sema::{Bump, MathOptions, analyze};
use warplens_target::{Selection, Versions, parse_arch_list};

pub struct Checked {
    sources: Sources,
    file: FileId,
    /// Merged over the target classes, by place, code and message.
    pub diagnostics: Vec<Diagnostic>,
    /// Those of the first class.
    pub kernels: Vec<Kernel>,
}

/// `flags` takes `--arch=LIST`, `--cuda=V`, `--ptx=V`, `-G`, `-rdc=true` and `-xc`.
pub fn run(source: &str, flags: &str) -> Checked {
    let (mut targets, mut versions) = ("sm_75,sm_80", Versions::default());
    let (mut options, mut language) = (Options::default(), Language::Cuda);
    for flag in flags.split_whitespace() {
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("--arch", list) => targets = list,
            ("--cuda", version) => versions.cuda = Some(version.parse().unwrap()),
            ("--ptx", version) => versions.ptx = Some(version.parse().unwrap()),
            ("-G", _) => options.device_debug = true,
            ("-rdc", _) => options.relocatable = true,
            ("-xc", _) => language = Language::C,
            _ => panic!("unknown flag {flag}"),
        }
    }
    let selection = &Selection::new(parse_arch_list(targets, versions).unwrap(), versions).unwrap();
    let sources = Sources::new(NoFiles, &warplens_headers::Builtins);
    let file = sources.add("case", source);
    let preprocessing = warplens_preprocess::Options {
        language,
        ..Default::default()
    };
    let (mut diagnostics, mut kernels) = (Vec::<Diagnostic>::new(), None);
    for class in preprocess(&sources, file, &preprocessing, selection).classes() {
        assert_eq!(class.errors, []);
        let arena = Bump::new();
        let analysis = warplens_sema::Options {
            selection,
            for_code_generation: false,
            may_carry_over: false,
            math: MathOptions::default(),
            room: None,
            dialect: Default::default(),
        };
        for analysis in analyze(&arena, &class, analysis) {
            let findings = check(&class, analysis.program(), selection, options);
            kernels.get_or_insert(findings.kernels);
            for new in findings.diagnostics {
                let is_same = |old: &&mut Diagnostic| {
                    (old.span, old.code, &old.message) == (new.span, new.code, &new.message)
                };
                match diagnostics.iter_mut().find(is_same) {
                    Some(old) => old.targets |= new.targets,
                    None => diagnostics.push(new),
                }
            }
        }
    }
    Checked {
        sources,
        file,
        diagnostics,
        kernels: kernels.unwrap_or_default(),
    }
}

impl Checked {
    /// 0 for a place outside the text.
    pub fn line(&self, span: Span) -> u32 {
        if span.file == self.file {
            self.sources.file(self.file).position(span.start).line
        } else {
            0
        }
    }

    pub fn text(&self, span: Span) -> &str {
        &self.sources.file(span.file).text()[span.range()]
    }

    #[track_caller]
    pub fn only(&self) -> &Diagnostic {
        assert_eq!(self.diagnostics.len(), 1, "{:#?}", self.diagnostics);
        &self.diagnostics[0]
    }
}
