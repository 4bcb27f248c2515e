//! The command line, as clap reads it.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use warplens_driver::{
    CompileOptions, DatabaseChoice, Emit, Error, Flags, ProjectOptions, SettingsChoice,
};
use warplens_target::{PtxVersion, Toolkit, Versions};

use crate::compiler_options::CompilerOptions;

const EXAMPLES: &str = "\
Examples:
  warplens check src --arch sm_70..sm_90        What do these GPUs not build, and why?
  warplens check -p build                       Units, flags and targets from the build
  warplens targets src --format markdown        A support table for the README
  warplens compile saxpy.cu --arch sm_90        PTX, with no toolkit
  warplens explain __shfl_sync                  From function to instruction
  warplens list 'cp.async*' --arch sm_80

Exit status: 0 all is fine; 1 errors; 2 warplens could not run; 3 some verdict is undetermined.";

const CHECK_EXAMPLES: &str = "\
Examples:
  warplens check kernel.cu --arch '7.5 8.6 9.0a' -Iinclude -DUSE_FP16
  warplens check nvcc -c -arch=sm_80 --extended-lambda -Xcompiler -fopenmp kernel.cu
  warplens check -p build --format sarif > warplens.sarif
  warplens check - --stdin-filename src/kernel.cu --format json < unsaved.cu";

const COMPILE_EXAMPLES: &str = "\
Examples:
  warplens compile kernel.cu --arch sm_90 --use_fast_math -o kernel.ptx
  warplens compile kernel.c --arch gfx1250 --emit llvm";

const JIT_EXAMPLES: &str = "\
Examples:
  warplens jit -- python train.py
  WARPLENS_JIT_LOG=1 warplens jit -- python train.py    Show which programs went to the real NVRTC";

/// Checks GPU source against every target at once, and translates CUDA to PTX and LLVM IR.
#[derive(Parser)]
#[command(name = "warplens", version, after_help = EXAMPLES, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour; `auto` is on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Report what the chosen targets cannot build
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    /// Show which targets and which oldest toolkit each unit and kernel builds for
    Targets(Targets),
    /// Translate one file for one target, to PTX or LLVM IR
    #[command(after_help = COMPILE_EXAMPLES)]
    Compile(Compile),
    /// Describe a builtin, intrinsic, CUDA function, PTX instruction, target or diagnostic code
    Explain(Explain),
    /// List builtins, CUDA functions and PTX instructions
    List(List),
    /// Write a warplens.toml with the targets and include folders of this project
    Init(crate::init::Init),
    /// Run a build with stand-in compilers, and write its compile_commands.json
    #[command(after_help = crate::record::EXAMPLES)]
    Record(crate::record::Record),
    /// Run a program with warplens in NVRTC's place
    #[command(after_help = JIT_EXAMPLES)]
    Jit(Jit),
    /// Run the language server on standard input and output
    Lsp {
        /// Passed by some editors; there is no other transport
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub inputs: Inputs,
    /// How to print the findings
    #[arg(long, default_value = "human")]
    pub format: CheckFormat,
    /// List every finding in full, not one entry for each cause
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub gate: crate::check::Gate,
}

#[derive(Args)]
pub struct Targets {
    #[command(flatten)]
    pub inputs: Inputs,
    /// How to print the table
    #[arg(long, default_value = "human")]
    pub format: TableFormat,
}

#[derive(Args)]
pub struct Inputs {
    /// Files and folders; `-` is standard input [default: the working folder, or all of -p]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Exit with 0 when some verdict is undetermined
    #[arg(long, value_name = "VERDICT", value_parser = ["undetermined"])]
    pub allow: Option<String>,
    /// Threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", alias = "threads")]
    pub jobs: Option<NonZero<usize>>,
    /// Neither read nor write the cache; so does WARPLENS_NO_CACHE=1
    #[arg(long)]
    pub no_cache: bool,
    /// Skip a file that the settings exclude even if it is named, as a pre-commit hook should
    #[arg(long)]
    pub force_exclude: bool,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct Compile {
    /// The source file; `-` is standard input
    pub file: PathBuf,
    /// What to write; `ir` is warplens's own intermediate form
    #[arg(long, default_value = "ptx", value_parser = emit_parser())]
    emit: Emit,
    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// How to print findings; `json` puts them and the output into one object
    #[arg(long, default_value = "human")]
    pub format: PlainFormat,
    /// -O0 turns the optimiser off; all other levels are the same
    #[arg(short = 'O', value_name = "LEVEL", value_parser = clap::value_parser!(u8).range(..=3))]
    optimize: Option<u8>,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct Jit {
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    pub command: Vec<std::ffi::OsString>,
}

#[derive(Args)]
pub struct Explain {
    /// Such as __nvvm_redux_sync_add, llvm.nvvm.shfl.sync.idx.i32, atomicAdd, cp.async, sm_90a or H100
    pub name: String,
    /// How to print the answer
    #[arg(long, default_value = "human")]
    pub format: PlainFormat,
    #[command(flatten)]
    pub targets: TargetChoice,
}

#[derive(Args)]
pub struct List {
    /// Part of a name, an intrinsic or an instruction; with `*` it must match the whole
    pub pattern: Option<String>,
    /// How to print the table
    #[arg(long, default_value = "human")]
    pub format: TableFormat,
    #[command(flatten)]
    pub targets: TargetChoice,
}

#[derive(Args)]
#[command(next_help_heading = "Targets")]
pub struct TargetChoice {
    /// Such as sm_90a, compute_80, 86, 8.6, sm_70..sm_90, all, gfx942, A100 or Ampere
    #[arg(long, value_name = "LIST", aliases = ["gpu-architecture", "offload-arch"])]
    arch: Vec<String>,
    /// The toolkit [default: for each target, the newest that supports it]
    #[arg(long, value_name = "V")]
    cuda: Option<Toolkit>,
    /// The PTX version alone
    #[arg(long, value_name = "V")]
    ptx: Option<PtxVersion>,
    /// The wave size of AMD targets: 32 or 64 [default: the target's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u8>,
}

#[derive(Args)]
#[command(next_help_heading = "Source")]
pub struct Source {
    /// Read no installed library, so that the result is the same on every machine
    #[arg(long)]
    builtin_headers: bool,
    #[command(flatten)]
    compiler_options: CompilerOptions,
    /// Take units, flags and targets from this compile_commands.json, or the one in this folder
    #[arg(short = 'p', value_name = "PATH")]
    compile_commands: Option<PathBuf>,
    /// Use these settings instead of the nearest warplens.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Look for no warplens.toml and no compile_commands.json
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    /// The file that standard input stands for, in messages, includes and settings
    #[arg(long, value_name = "PATH", default_value = "<stdin>")]
    pub stdin_filename: PathBuf,
    #[command(flatten)]
    targets: TargetChoice,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlainFormat {
    Human,
    Short,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CheckFormat {
    Human,
    Short,
    Json,
    Sarif,
    Github,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TableFormat {
    Human,
    Short,
    Json,
    Markdown,
    Html,
}

fn emit_parser() -> impl TypedValueParser<Value = Emit> {
    PossibleValuesParser::new(["ptx", "llvm", "ir"]).map(|name| match name.as_str() {
        "llvm" => Emit::Llvm,
        "ir" => Emit::Ir,
        _ => Emit::Ptx,
    })
}

impl TargetChoice {
    pub fn flags(&self) -> Flags {
        Flags {
            arch: (!self.arch.is_empty()).then(|| self.arch.join(",")),
            versions: Versions {
                cuda: self.cuda,
                ptx: self.ptx,
                wave_size: self.wave_size,
            },
            ..Flags::default()
        }
    }
}

impl Source {
    pub fn project_options(&self) -> Result<ProjectOptions, Error> {
        Ok(ProjectOptions {
            flags: self.compiler_options.flags(Flags {
                builtin_headers: self.builtin_headers.then_some(true),
                ..self.targets.flags()
            })?,
            settings: match &self.config {
                Some(path) => SettingsChoice::File(path.clone()),
                None if self.no_config => SettingsChoice::None,
                None => SettingsChoice::Nearest,
            },
            compile_commands: match &self.compile_commands {
                Some(path) => DatabaseChoice::Given(path.clone()),
                None if self.no_config || self.compiler_options.names_compiler() => {
                    DatabaseChoice::None
                }
                None => DatabaseChoice::Nearest,
            },
            ..ProjectOptions::default()
        })
    }
}

impl Compile {
    pub fn options(&self) -> CompileOptions {
        CompileOptions {
            emit: self.emit,
            unoptimized: self.optimize == Some(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Cli::command().debug_assert();
    }
}
