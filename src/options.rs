//! The library's options, which are those of the command line.

use std::path::{Path, PathBuf};

use warplens_driver::{
    CompileOptions, CompilerKind, Flags, MacroOption, MathFlags, Project, ProjectOptions, Session,
    SettingsChoice, Unit,
};

use crate::{Emit, Error, Language, MathOptions, PtxVersion, Toolkit};

/// How to read and translate a source. Each method is named after its command-line option.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    flags: Flags,
    headers: Vec<(PathBuf, String)>,
    pub(crate) compile: CompileOptions,
}

impl Options {
    /// The unsuffixed targets of the newest toolkit, and nvcc's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The targets, such as `"sm_90a"`, `"7.5 8.6"` or `"sm_70..sm_90"`.
    pub fn arch(mut self, list: impl Into<String>) -> Self {
        self.flags.arch = Some(list.into());
        self
    }

    /// The toolkit, such as `"12.4".parse()?`. It also sets the `.version` of PTX.
    pub fn cuda(mut self, toolkit: Toolkit) -> Self {
        self.flags.versions.cuda = Some(toolkit);
        self
    }

    /// The PTX version alone.
    pub fn ptx(mut self, version: PtxVersion) -> Self {
        self.flags.versions.ptx = Some(version);
        self
    }

    /// `-D`: `"NAME"` or `"NAME=TEXT"`.
    pub fn define(mut self, definition: &str) -> Self {
        self.flags.macros.push(MacroOption::define(definition));
        self
    }

    /// `-I`.
    pub fn include_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.flags.include_dirs.push(folder.into());
        self
    }

    /// A header in memory, which is found as if it were a file at `path`.
    pub fn header(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.headers.push((path.into(), text.into()));
        self
    }

    /// `-x`.
    pub fn language(mut self, language: Language) -> Self {
        self.flags.language = Some(language);
        self
    }

    /// `-G`.
    pub fn device_debug(mut self, enabled: bool) -> Self {
        self.flags.device_debug = Some(enabled);
        self
    }

    /// `-rdc`.
    pub fn relocatable(mut self, enabled: bool) -> Self {
        self.flags.relocatable = Some(enabled);
        self
    }

    /// `--builtin-headers`.
    pub fn builtin_headers(mut self, enabled: bool) -> Self {
        self.flags.builtin_headers = Some(enabled);
        self
    }

    /// `--rtc`: NVRTC's dialect, with its macros and no host headers.
    pub fn rtc(mut self, enabled: bool) -> Self {
        self.flags.compiler_kind = enabled.then_some(CompilerKind::Nvrtc);
        self.flags.host_pass = enabled.then_some(false);
        self
    }

    /// NVRTC's `-default-device`: what has no annotation is device code.
    pub fn default_device(mut self, enabled: bool) -> Self {
        self.flags.default_device = Some(enabled);
        self
    }

    /// `--name-expression`: instantiates a kernel such as `"scale<float>"`, or names a variable such
    /// as `"&table"`. [`Output::lowered_names`](crate::Output::lowered_names) has its symbol.
    pub fn name_expression(mut self, expression: impl Into<String>) -> Self {
        self.flags.name_expressions.push(expression.into());
        self
    }

    /// What [`compile`](crate::compile) writes.
    pub fn emit(mut self, emit: Emit) -> Self {
        self.compile.emit = emit;
        self
    }

    /// `false` is `-O0`.
    pub fn optimize(mut self, enabled: bool) -> Self {
        self.compile.unoptimized = !enabled;
        self
    }

    /// `-lineinfo`.
    pub fn line_info(mut self, enabled: bool) -> Self {
        self.flags.line_info = Some(enabled);
        self
    }

    /// `--use_fast_math`, with the switches that it implies.
    pub fn fast_math(mut self) -> Self {
        self.flags.math = MathFlags {
            fast_math: Some(true),
            ..MathFlags::default()
        };
        self
    }

    /// `--ftz`, `--fmad`, `--prec-div` and `--prec-sqrt`.
    pub fn math(mut self, math: MathOptions) -> Self {
        self.flags.math = math.into();
        self
    }

    pub(crate) fn open(&self, name: &Path, source: &str) -> Result<(Session, Unit), Error> {
        let project = Project::new(ProjectOptions {
            flags: self.flags.clone(),
            settings: SettingsChoice::None,
            ..ProjectOptions::default()
        })?;
        let mut session = Session::default();
        let headers = self
            .headers
            .iter()
            .map(|(path, text)| (path.as_path(), text.as_str()));
        for (path, text) in headers.chain([(name, source)]) {
            session.set_text(path, text.trim_start_matches('\u{feff}').to_owned());
        }
        Ok((session, project.unit(name)?))
    }
}
