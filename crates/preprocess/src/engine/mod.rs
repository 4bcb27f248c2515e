//! Runs the preprocessor for many targets in one pass.
//!
//! Each macro has one definition for each set of targets, and each target has a cursor in the
//! current file. Targets whose cursors stand at the same place take the next *step* together: a
//! run of plain text, one outermost macro call, or one directive. While the step runs, the *view*
//! is the set of targets for which everything read so far was the same. Meeting a macro that tells
//! them apart narrows the view; the step finishes for those that are left, and the others repeat
//! it. The cursor that is furthest behind always moves first, so targets that parted at an `#if`
//! meet again at its `#endif`, and what they share is read once.
//!
//! A step may change state only once its view can narrow no further.

mod directives;
mod doubt;
mod expand;
mod include;
mod replay;
mod search;
mod special;
mod substitute;
mod table;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;
use warplens_target::Selection;

use crate::directive::{LexedFile, Place};
use crate::found::{FoundFile, Origin};
use crate::host_pass::HostPass;
use crate::output::Provenances;
use crate::text::Text;
use crate::unit::For;
use crate::{
    DoubtCause, Error, ErrorKind, FileId, HeaderId, HostCompiler, Installation, Language,
    MacroOption, Options, Provenance, Replaceable, Sources, Span, Subset, Symbol, TargetSet, Token,
    Unit, limits,
};
use expand::Expansions;
use replay::Recording;
use search::{Installed, Searches};
use special::LineMarker;
use table::{Definition, MacroTable};

/// Preprocesses the file `main` for every target of the selection, with no real library.
pub fn preprocess(
    sources: &Sources,
    main: FileId,
    options: &Options,
    selection: &Selection,
) -> Unit {
    preprocess_with_libraries(sources, main, options, selection, &Vec::new)
}

/// As [`preprocess`]. `find` gives the installed libraries in the order of the search, and is called
/// at most once.
pub fn preprocess_with_libraries(
    sources: &Sources,
    main: FileId,
    options: &Options,
    selection: &Selection,
    find: &dyn Fn() -> Vec<Installation>,
) -> Unit {
    let installed = Installed::new(find);
    let mut real = [TargetSet::EMPTY; Replaceable::COUNT];
    loop {
        let mut engine = Engine::new(sources, options, selection, &installed, real);
        match engine.run(main) {
            Ok(()) => return engine.finish(),
            Err(Stop::Restart) => {
                engine.hand_on_searches();
                real = engine.real;
            }
            Err(Stop::PastLimit(error)) => {
                let targets = selection.targets();
                engine.text = Text::default();
                engine.unit = Unit {
                    errors: vec![(targets, *error)],
                    files: engine.unit.files,
                    ..Unit::new(targets, options.language)
                };
                return engine.finish();
            }
        }
    }
}

/// Ends a run for all targets.
enum Stop {
    PastLimit(Box<Error>),
    /// A library has turned real after its built-in subset was seen.
    Restart,
}

type Limited<T> = Result<T, Stop>;

fn past_limit<T>(message: String, span: Span) -> Limited<T> {
    Err(Stop::PastLimit(Box::new(Error {
        kind: ErrorKind::Limit,
        message,
        span,
    })))
}

struct Engine<'s> {
    sources: &'s Sources,
    options: &'s Options,
    selection: &'s Selection,
    unit: Unit,
    text: Text,
    macros: MacroTable<'s>,
    view: TargetSet,
    frame: Frame<'s>,
    /// The cursor of the targets in view.
    at: Place,
    expansions: Expansions,
    /// The next value of `__COUNTER__` before this step, and how often this step has used it.
    counters: Vec<For<u32>>,
    counter_uses: u32,
    line_markers: FxHashMap<FileId, Vec<For<LineMarker>>>,
    /// The targets that have met each file's `#pragma once`.
    once: FxHashMap<FileId, TargetSet>,
    /// The stacks of `#pragma push_macro`.
    pushed_macros: FxHashMap<(Symbol, TargetSet), Vec<Option<Definition<'s>>>>,
    provenances: Provenances,
    /// Those that get HIP's device API in the place of CUDA's.
    hip_targets: TargetSet,
    installed: &'s Installed<'s>,
    /// For each library, the targets that read its real headers.
    real: [TargetSet; Replaceable::COUNT],
    used_installations: BTreeSet<usize>,
    doubt_causes: Vec<DoubtCause>,
    /// The index of the cause that puts the current condition in doubt.
    raised: Option<u32>,
    recording: Recording,
    searches: Searches,
    work: usize,
    work_before_step: usize,
}

/// The file that is being read.
struct Frame<'s> {
    id: FileId,
    /// As this unit reached it; another may have reached it by another.
    path: Arc<Path>,
    file: &'s LexedFile,
    /// All of the file's, or none until a step needs them.
    tokens: Cow<'s, [Token]>,
    origin: Origin,
    provenance: Provenance,
    /// The number of open files, this one included.
    depth: usize,
    /// The latest region in doubt that no other holds, with the index of its cause.
    doubt: Option<(u32, Span)>,
    /// The latest `#include` in a user's file.
    user_include: Span,
}

/// The cursors of a file's targets; the one furthest behind is last.
struct Cursors(Vec<For<Place>>);

impl Cursors {
    fn add(&mut self, targets: TargetSet, place: Place) {
        let ahead = self.0.iter().rposition(|cursor| cursor.1 >= place);
        match ahead {
            Some(index) if self.0[index].1 == place => self.0[index].0 |= targets,
            _ => self
                .0
                .insert(ahead.map_or(0, |index| index + 1), (targets, place)),
        }
    }
}

impl<'s> Engine<'s> {
    fn new(
        sources: &'s Sources,
        options: &'s Options,
        selection: &'s Selection,
        installed: &'s Installed<'s>,
        real: [TargetSet; Replaceable::COUNT],
    ) -> Self {
        let mut unit = Unit::new(selection.targets(), options.language);
        if options.host_pass && options.language != Language::C {
            unit.host_passes = HostPass::all(selection);
        }
        let targets = HostPass::widen(&unit.host_passes, unit.targets);
        let is_cxx = options.language != Language::C;
        let hip_targets = if is_cxx {
            HostPass::widen(&unit.host_passes, unit.targets & TargetSet::amd())
        } else {
            TargetSet::EMPTY
        };
        Engine {
            hip_targets,
            sources,
            options,
            selection,
            macros: MacroTable::new(sources, options.compiler(), selection, &unit.host_passes),
            text: Text::new(unit.targets, sources.most_tokens.load(Relaxed)),
            unit,
            view: targets,
            frame: Frame {
                id: FileId::NONE,
                path: Path::new("").into(),
                file: sources.file(FileId::NONE).lexed().0,
                tokens: Cow::default(),
                origin: Origin::Local,
                provenance: Provenance::User,
                depth: 0,
                doubt: None,
                user_include: Span::NONE,
            },
            at: Place::default(),
            expansions: Expansions::default(),
            counters: vec![(targets, 0)],
            counter_uses: 0,
            line_markers: FxHashMap::default(),
            once: FxHashMap::default(),
            pushed_macros: FxHashMap::default(),
            provenances: Provenances::default(),
            installed,
            real,
            used_installations: BTreeSet::new(),
            doubt_causes: Vec::new(),
            raised: None,
            recording: Recording::default(),
            searches: Searches::default(),
            work: 0,
            work_before_step: 0,
        }
    }

    fn finish(mut self) -> Unit {
        self.hand_on_searches();
        (self.sources.most_tokens).fetch_max(self.text.tokens.len(), Relaxed);
        let used = self.used_installations.iter();
        Unit {
            defined_macros: self.macros.defined().into(),
            provenances: self.provenances.into(),
            libraries: used.map(|&index| self.installed[index].clone()).collect(),
            real: self.real,
            text: self.text.into(),
            ..self.unit
        }
    }

    fn run(&mut self, main: FileId) -> Limited<()> {
        self.note_file(main, Provenance::User);
        self.take_up_searches();
        if self.options.subset == Subset::Never {
            self.make_real(Replaceable::Standard)?;
        }
        let is_real = !self.real[Replaceable::Standard as usize].is_empty();
        self.define_for_targets();
        let builtins = self.sources.builtins();
        let predefined = self.options.predefined();
        for header in predefined.filter_map(|name| builtins.find(name)) {
            self.enter_builtin(header, Span::NONE)?;
        }
        let implicit = builtins.implicit(self.options.language).iter().copied();
        let (textual, indexed): (Vec<_>, Vec<_>) =
            implicit.partition(|&header| builtins.header(header).textual);
        let for_cuda = self.view - self.hip_targets;
        self.enter_implicit(&indexed, for_cuda)?;
        let installed: &[_] = if is_real { self.installed } else { &[] };
        let of_compiler = installed.iter().flat_map(|it| &it.macros);
        for option in of_compiler.chain(&self.options.macros) {
            self.apply_option(option);
        }
        if is_real {
            // In a strict mode, the compilers do not offer `__int128` to libstdc++.
            let strict = self.macros.entry(Symbol::new("__STRICT_ANSI__"));
            for name in ["__GLIBCXX_TYPE_INT_N_0", "__GLIBCXX_BITSIZE_INT_N_0"] {
                self.macros
                    .set(Symbol::new(name), self.macros[strict].defined_for(), None);
            }
            self.include_implied()?;
        }
        self.enter_implicit(&textual, for_cuda)?;
        self.enter_implicit(
            builtins.find("__wl/amd/implicit.h").as_slice(),
            self.hip_targets,
        )?;
        let start = Span {
            file: main,
            start: 0,
            end: 0,
        };
        if !self.options.macro_files.is_empty() {
            let before = self.text.clone();
            for path in &self.options.macro_files {
                self.force_include(path, start)?;
            }
            self.text = before;
        }
        for path in &self.options.forced_includes {
            self.force_include(path, start)?;
        }
        for id in [main].into_iter().chain(self.options.epilogue) {
            let found = FoundFile {
                file: (id, self.sources.shortest_spelling(id).into()),
                origin: Origin::Local,
                provenance: Provenance::User,
                installed: None,
            };
            self.enter_file(found, Span::NONE)?;
        }
        Ok(())
    }

    fn enter_implicit(&mut self, headers: &[HeaderId], targets: TargetSet) -> Limited<()> {
        if targets.is_empty() {
            return Ok(());
        }
        let all = std::mem::replace(&mut self.view, targets);
        for &header in headers {
            self.enter_builtin(header, Span::NONE)?;
        }
        self.view = all;
        Ok(())
    }

    fn define_for_targets(&mut self) {
        let language = self.options.language;
        let mut text = String::new();
        let of_targets = self
            .selection
            .configs()
            .iter()
            .map(|config| match language {
                Language::C => (config.c_macros(), config.target.into()),
                _ => (config.cuda_macros(), config.target.into()),
            });
        let hosts = self.unit.host_passes.clone();
        let of_hosts = hosts.iter().map(|it| (it.model.host_macros(), it.bit));
        for (macros, targets) in of_targets.chain(of_hosts) {
            for (name, value) in macros {
                text.clear();
                text.extend([&name, " ", &value]);
                self.define_from_text(&text, targets);
            }
        }
        for config in self
            .selection
            .configs()
            .iter()
            .filter(|it| it.target.is_amd())
        {
            let targets = self.widen(config.target.into());
            self.define_from_text(&format!("__WL_WAVE_SIZE {}", config.wave_size), targets);
        }
        // nvcc has no `-std=gnu++17`, which is what GCC takes when it is given none.
        if self.options.compiler() == HostCompiler::Gcc && self.options.standard_year.is_some() {
            self.define_from_text("__STRICT_ANSI__ 1", self.view);
        }
        self.define_from_text(
            standard_macro(language, self.options.standard_year),
            self.view,
        );
    }

    fn widen(&self, targets: TargetSet) -> TargetSet {
        HostPass::widen(&self.unit.host_passes, targets)
    }

    fn apply_option(&mut self, option: &MacroOption) {
        let targets = self.widen(option.targets) & self.view;
        match &option.value {
            Some(value) => self.define_from_text(&format!("{} {value}", option.name), targets),
            None => self.macros.set(Symbol::new(&option.name), targets, None),
        }
    }

    fn define_from_text(&mut self, text: &str, targets: TargetSet) {
        match self.sources.definition(text) {
            Ok(definition) => self.macros.set(
                definition.name,
                targets,
                Some(Definition::Macro(definition)),
            ),
            Err(error) => {
                let message = format!("cannot define `{text}`: {}", error.message);
                let span = Span {
                    file: self.unit.files[0],
                    start: 0,
                    end: 0,
                };
                self.unit.errors.push((
                    targets,
                    Error {
                        message,
                        span,
                        ..*error
                    },
                ));
            }
        }
    }

    /// Takes the targets in view through the current file.
    fn read_file(&mut self) -> Limited<()> {
        let length = self.frame.file.length;
        let mut cursors = Cursors(vec![(self.view, Place::default())]);
        while let Some(&(_, place)) = cursors.0.last().filter(|it| it.1.token < length) {
            self.advance(&mut cursors, place)?;
        }
        Ok(())
    }

    /// Takes the cursor that is furthest behind one step on.
    fn step_last(&mut self, cursors: &mut Cursors) -> Limited<()> {
        let Some((targets, place)) = cursors.0.pop() else {
            return Ok(());
        };
        let next_cursor = cursors.0.last().map_or(usize::MAX, |cursor| cursor.1.token);
        (self.view, self.at) = (targets, place);
        self.step(next_cursor)?;
        if self.view != targets {
            cursors.add(targets - self.view, place);
        }
        cursors.add(self.view, self.at);
        Ok(())
    }

    fn step(&mut self, next_cursor: usize) -> Limited<()> {
        let (targets, errors) = (self.view, self.unit.errors.len());
        let text = self.at.token..self.end_of_text();
        self.work_before_step = self.work;
        let (span, mut start) = (self.span_at(self.at), self.text.tokens.len());
        if text.is_empty() {
            self.directive()?;
            // An included file has made segments of its own.
            start = self.text.tokens.len();
        } else {
            self.load_tokens();
            let before_cursor = &self.frame.tokens[text.start..text.end.min(next_cursor)];
            let plain = &before_cursor[..self.macros.plain_prefix(before_cursor)];
            self.text.tokens.extend_from_slice(plain);
            self.at.token += plain.len();
        }
        if self.expansions.has_pending() || !text.is_empty() && self.text.tokens.len() == start {
            self.load_tokens();
            self.expand_outermost()?;
        }
        self.text.close_segment(start, self.view);
        self.commit_counter();
        if self.view != targets {
            // The others repeat the step, and find their own errors.
            self.unit.errors[errors..]
                .iter_mut()
                .for_each(|error| error.0 &= self.view);
        }
        self.check_totals(span)
    }

    /// That of the directive or the token that comes next.
    fn span_at(&mut self, place: Place) -> Span {
        match self.frame.file.directives.get(place.directive) {
            Some(directive) if directive.line().start == place.token => directive.span,
            _ => {
                self.load_tokens();
                self.frame.tokens[place.token].span
            }
        }
    }

    fn load_tokens(&mut self) {
        if self.frame.tokens.is_empty() {
            self.frame.tokens = self.sources.file(self.frame.id).tokens_again();
        }
    }

    fn check_totals(&mut self, span: Span) -> Limited<()> {
        if self.text.total() > limits::TOKENS {
            return past_limit(
                format!("the unit has more than {} tokens", limits::TOKENS),
                span,
            );
        }
        if self.unit.errors.len() > limits::ERRORS {
            let (_, first) = &self.unit.errors[0];
            let message = format!(
                "the unit has more than {} errors; the first is: {}",
                limits::ERRORS,
                first.message
            );
            return past_limit(message, first.span);
        }
        self.work_before_step = self.work;
        self.spend(1, span)
    }

    /// Where the text at the cursor ends: at the next directive, or with the file.
    fn end_of_text(&self) -> usize {
        let file = self.frame.file;
        file.directives
            .get(self.at.directive)
            .map_or(file.length, |directive| directive.line().start)
    }

    /// Narrows the view to the targets that agree with its first on being in `set`, and says
    /// whether they are.
    fn narrow(&mut self, set: TargetSet) -> bool {
        let inside = self.view.first().is_some_and(|first| set.contains(first));
        self.view = if inside {
            self.view & set
        } else {
            self.view - set
        };
        inside
    }

    /// Readies a change of state in the middle of a step.
    fn narrow_to_one(&mut self) {
        self.view = self.view.first().into_iter().collect();
    }

    fn error(&mut self, kind: ErrorKind, message: impl Into<String>, span: Span) {
        if self.unit.errors.len() <= limits::ERRORS {
            self.unit.errors.push((
                self.view,
                Error {
                    kind,
                    message: message.into(),
                    span,
                },
            ));
        }
    }

    fn spend(&mut self, work: usize, span: Span) -> Limited<()> {
        self.work += work;
        if self.work - self.work_before_step > limits::EXPANSION_WORK {
            return past_limit(
                format!(
                    "expanding this macro takes more than {} steps",
                    limits::EXPANSION_WORK
                ),
                span,
            );
        }
        if self.work > limits::UNIT_WORK {
            return past_limit(
                format!(
                    "preprocessing the unit takes more than {} steps",
                    limits::UNIT_WORK
                ),
                span,
            );
        }
        Ok(())
    }

    fn made_token(kind: crate::TokenKind, text: &str, like: Token) -> Token {
        Token {
            kind,
            flags: like.flags & Token::SPACE_BEFORE | Token::FROM_MACRO,
            text: Symbol::new(text),
            span: like.span,
        }
    }
}

fn standard_macro(language: Language, year: Option<u16>) -> &'static str {
    match (language, year.unwrap_or(2017)) {
        (Language::C, ..=2010) => "__STDC_VERSION__ 199901L",
        (Language::C, ..=2016) => "__STDC_VERSION__ 201112L",
        (Language::C, ..=2022) => "__STDC_VERSION__ 201710L",
        (Language::C, _) => "__STDC_VERSION__ 202311L",
        (_, ..=2010) => "__cplusplus 199711L",
        (_, ..=2013) => "__cplusplus 201103L",
        (_, ..=2016) => "__cplusplus 201402L",
        (_, ..=2019) => "__cplusplus 201703L",
        (_, ..=2022) => "__cplusplus 202002L",
        _ => "__cplusplus 202302L",
    }
}
