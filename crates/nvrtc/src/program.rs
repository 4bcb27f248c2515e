//! One program: its input, who compiles it, and what came of that.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString, c_int, c_void};
use std::fs::OpenOptions;
use std::io::Write;
use std::time::Instant;

use warplens_driver::rtc::{self, Refusal, Translation};

use crate::assembler::{self, Assembled};
use crate::status::{Outcome, Status};
use crate::{compilers, real};

const NO_ASSEMBLER: &str = "warplens: warning: there is no CUBIN, because none of NVIDIA's \
    assemblers was found. Install one (`pip install nvidia-nvjitlink`, or a toolkit with ptxas), \
    name one in WARPLENS_JIT_ASSEMBLER, or ask for PTX with `-arch=compute_NN`.\n";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Log,
    Ptx,
    Cubin,
    LtoIr,
    OptixIr,
    TileIr,
}

#[derive(Clone, Copy)]
pub struct Callback {
    pub function: unsafe extern "C" fn(*mut c_void, *mut c_void) -> c_int,
    pub payload: *mut c_void,
}

/// The texts stay as they were given, since the real NVRTC may get them.
pub struct Program {
    pub source: CString,
    pub name: CString,
    pub include_names: Vec<CString>,
    pub headers: Vec<CString>,
    pub name_expressions: Vec<CString>,
    pub callback: Option<Callback>,
    has_been_compiled: bool,
    results: Results,
    /// Callers may hold these until the program is destroyed, even if it is compiled again.
    names_given_out: BTreeSet<CString>,
}

#[derive(Default)]
pub struct Results {
    /// The log and the PTX end in a zero.
    pub parts: BTreeMap<Part, Vec<u8>>,
    pub failure: Option<Status>,
    pub lowered_names: Option<BTreeMap<CString, CString>>,
    lacks_assembler: bool,
}

impl Program {
    pub fn new(
        source: CString,
        name: Option<CString>,
        include_names: Vec<CString>,
        headers: Vec<CString>,
    ) -> Self {
        Self {
            source,
            name: (name.filter(|it| !it.is_empty())).unwrap_or(c"default_program".into()),
            include_names,
            headers,
            name_expressions: Vec::new(),
            callback: None,
            has_been_compiled: false,
            results: Results::default(),
            names_given_out: BTreeSet::new(),
        }
    }

    pub fn add_name_expression(&mut self, expression: CString) -> Outcome {
        if self.has_been_compiled {
            return Err(Status::NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
        }
        self.name_expressions.push(expression);
        Ok(())
    }

    pub fn lowered_name(&self, expression: &CStr) -> Outcome<&CStr> {
        let names = self.results.lowered_names.as_ref();
        let name = (names.ok_or(Status::NO_LOWERED_NAMES_BEFORE_COMPILATION)?).get(expression);
        let kept = name.and_then(|name| self.names_given_out.get(name));
        Ok(kept.ok_or(Status::NAME_EXPRESSION_NOT_VALID)?)
    }

    pub fn part(&self, part: Part) -> Outcome<&[u8]> {
        match (self.results.parts.get(&part), part) {
            (Some(bytes), _) => Ok(bytes),
            (None, Part::Log | Part::Ptx) => Ok(b"\0"),
            (None, Part::Cubin) if self.results.lacks_assembler => {
                Err(Status::BUILTIN_OPERATION_FAILURE)
            }
            (None, _) => Ok(b""),
        }
    }

    pub fn compile(&mut self, options: &[CString]) -> Outcome {
        let start = Instant::now();
        self.results = Results::default();
        self.ask_callback()?;
        let ours = self.compile_here(options);
        self.ask_callback()?;
        let is_complete = ours.failure.is_none() && !ours.lacks_assembler;
        let theirs = (!is_complete)
            .then(|| real::compile(self, options))
            .flatten();
        trace(&self.name, &ours, theirs.is_some(), start);
        self.results = theirs.unwrap_or(ours);
        self.has_been_compiled |= self.results.failure != Some(Status::INVALID_OPTION);
        let names = self.results.lowered_names.iter().flat_map(|it| it.values());
        for name in names {
            // An equal name that is there already keeps its address.
            self.names_given_out.insert(name.clone());
        }
        self.results.failure.map_or(Ok(()), Err)
    }

    fn ask_callback(&self) -> Outcome {
        // SAFETY: the caller gave this function with this payload.
        let answer = |it: Callback| unsafe { (it.function)(it.payload, std::ptr::null_mut()) };
        match self.callback.map(answer) {
            Some(1) => Err(Status::CANCELLED),
            _ => Ok(()),
        }
    }

    fn compile_here(&self, options: &[CString]) -> Results {
        let text = |text: &CString| text.to_string_lossy().into_owned();
        let headers = self.include_names.iter().zip(&self.headers);
        let program = rtc::Program {
            name: text(&self.name),
            source: text(&self.source),
            headers: headers.map(|(name, it)| (text(name), text(it))).collect(),
            name_expressions: self.name_expressions.iter().map(text).collect(),
        };
        match compilers::compile(&program, &Vec::from_iter(options.iter().map(text))) {
            Ok(translation) => self.assemble(translation),
            Err(Refusal::Options(log)) => Results::failed(Status::INVALID_OPTION, log),
            Err(Refusal::Source(log)) => Results::failed(Status::COMPILATION, log),
        }
    }

    fn assemble(&self, translation: Translation) -> Results {
        let Translation { ptx, mut log, .. } = translation;
        let mut results = Results::default();
        match translation.assembly.map(|it| assembler::run(&ptx, &it)) {
            Some(Some(Assembled { cubin, messages })) => {
                log += &messages;
                let Some(cubin) = cubin else {
                    return Results::failed(Status::COMPILATION, log);
                };
                results.parts.insert(Part::Cubin, cubin);
            }
            Some(None) => {
                log += NO_ASSEMBLER;
                results.lacks_assembler = true;
            }
            None => {}
        }
        results.set_text(Part::Ptx, ptx);
        results.set_text(Part::Log, log);
        let symbols = translation.lowered_names.into_iter();
        let symbols = symbols.map(|(_, symbol)| CString::new(symbol).unwrap_or_default());
        results.lowered_names = Some(self.name_expressions.iter().cloned().zip(symbols).collect());
        results
    }
}

impl Results {
    fn failed(status: Status, log: String) -> Self {
        let mut results = Self {
            failure: Some(status),
            ..Self::default()
        };
        results.set_text(Part::Log, log);
        results
    }

    fn set_text(&mut self, part: Part, text: String) {
        self.parts.insert(part, (text + "\0").into_bytes());
    }
}

/// Says where a program went, if `WARPLENS_JIT_LOG` is `1` or names a file.
fn trace(name: &CStr, ours: &Results, was_passed_on: bool, start: Instant) {
    let asked = std::env::var_os("WARPLENS_JIT_LOG");
    let Some(place) = asked.filter(|it| !it.is_empty() && it != "0") else {
        return;
    };
    let log = ours
        .parts
        .get(&Part::Log)
        .map(|it| String::from_utf8_lossy(it));
    let log = log.unwrap_or_default();
    let is_cause = |line: &&str| line.contains("error") || line.contains("no CUBIN");
    let cause = log.lines().find(is_cause).unwrap_or_default();
    let (verb, separator, cause) = match (was_passed_on, ours.failure) {
        (true, _) => ("passed on to NVRTC", ": ", cause),
        (false, Some(_)) => ("refused", ": ", cause),
        (false, None) => ("compiled", "", ""),
    };
    let (name, milliseconds) = (name.to_string_lossy(), start.elapsed().as_secs_f64() * 1e3);
    let line = format!("warplens: {name}: {verb} in {milliseconds:.1} ms{separator}{cause}\n");
    // A trace that cannot be written is no reason to fail a compilation.
    let _ = match place == "1" {
        true => std::io::stderr().write_all(line.as_bytes()),
        false => (OpenOptions::new().create(true).append(true).open(place))
            .and_then(|mut file| file.write_all(line.as_bytes())),
    };
}
