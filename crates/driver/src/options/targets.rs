//! From a command's `-arch`, `-code`, `-gencode` and `--offload-arch` to targets and images.

use warplens_target::{Suffix, Target, TargetSet, Toolkit, Versions, parse_arch_list};

use super::{Problem, ProblemKind};
use crate::{CompilerKind, Flags};

/// How a command chooses its targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CommandTargets {
    /// They are in [`Flags::arch`].
    Named,
    /// It names none, so the settings decide, and else the toolkit.
    NvccDefault,
    /// The same for Clang, whose default depends on the language.
    ClangDefault,
    All,
    AllMajor,
}

impl CommandTargets {
    /// Whether a weaker layer's targets count first.
    pub(crate) fn is_default(self) -> bool {
        matches!(self, Self::NvccDefault | Self::ClangDefault)
    }

    /// The targets, if the command and the toolkit settle them.
    pub(crate) fn resolve(self, versions: Versions, is_hip: bool) -> Option<TargetSet> {
        let all = versions.default_targets();
        let named = |name| Target::from_name(name).map(TargetSet::from);
        match self {
            Self::Named => None,
            Self::NvccDefault => named(nvcc_default(versions.cuda?)),
            Self::ClangDefault => named(if is_hip { "gfx906" } else { "sm_52" }),
            Self::All => Some(all),
            Self::AllMajor => Some(all.filter(|target| {
                Some(target) == all.first() || target.sm().is_some_and(|sm| sm % 10 == 0)
            })),
        }
    }
}

fn nvcc_default(toolkit: Toolkit) -> &'static str {
    match toolkit.version() {
        (..13, _) => "sm_52",
        _ => "sm_75",
    }
}

/// The options that name targets, as far as they have been read.
#[derive(Default)]
pub(super) struct TargetOptions {
    /// The last `-arch`.
    pub arch: Option<String>,
    pub codes: Vec<String>,
    /// Each virtual architecture with its codes.
    gencodes: Vec<(String, Vec<String>)>,
    pub is_one_image: bool,
    pub is_ptx_only: bool,
    pub offloaded: Vec<String>,
    pub included_ptx: Vec<String>,
    pub cpu: Option<String>,
    pub has_gpu_triple: bool,
}

impl TargetOptions {
    /// Reads `arch=compute_80,code=[sm_80,compute_80]`, and says whether it has that form.
    pub fn add_gencode(&mut self, value: &str) -> bool {
        let value = value.replace(['[', ']', '"', '\'', '\\', ' '], "");
        let (archs, codes): (Vec<_>, Vec<_>) =
            value.split(',').partition(|it| it.starts_with("arch="));
        let codes = codes.iter().map(|it| it.trim_start_matches("code=").into());
        let [arch] = archs[..] else { return false };
        let arch = arch.trim_start_matches("arch=").to_owned();
        self.gencodes.push((arch, codes.collect()));
        true
    }

    pub fn finish(self, flags: &mut Flags) {
        // The virtual architecture decides what the source may use, whatever `code=` says.
        let (mut names, codes): (Vec<_>, Vec<_>) = self.gencodes.into_iter().unzip();
        let mut images = codes.concat();
        let mut choice = match flags.compiler_kind {
            Some(CompilerKind::Nvcc | CompilerKind::Nvrtc) => Some(CommandTargets::NvccDefault),
            _ if self.has_gpu_triple => None,
            Some(CompilerKind::Clang | CompilerKind::Hipcc) => Some(CommandTargets::ClangDefault),
            None => None,
        };
        match self.arch.as_deref() {
            Some("all") => choice = Some(CommandTargets::All),
            Some("all-major") => choice = Some(CommandTargets::AllMajor),
            Some(arch) => {
                let is_shorthand = self.codes.is_empty() && !self.is_one_image;
                let number = arch.strip_prefix("sm_").or(arch.strip_prefix("compute_"));
                if let Some(number) = number.filter(|_| is_shorthand) {
                    // `-arch=sm_90a` also stands for the PTX of plain compute_90.
                    let portable = number.trim_end_matches(['a', 'f']);
                    names.push(format!("compute_{portable}"));
                    images.extend([portable, number].map(|it| format!("compute_{it}")));
                }
                names.push(arch.into());
                images.extend(self.codes.is_empty().then(|| arch.into()));
            }
            None => {}
        }
        images.extend(self.codes);
        let cpu = self.cpu.filter(|_| self.has_gpu_triple);
        for name in self.offloaded.into_iter().chain(cpu) {
            let has_ptx = (self.included_ptx.iter()).any(|it| *it == name || it == "all");
            images.extend(has_ptx.then(|| name.replace("sm_", "compute_")));
            images.push(name.clone());
            names.push(name);
        }
        // Which GPU the build machine had is not recorded, so the settings decide.
        if names.iter().any(|name| name == "native") {
            names.retain(|name| name != "native");
            choice = None;
        }
        let targets: TargetSet = names.iter().filter_map(|name| target_named(name)).collect();
        for name in names.iter().filter(|name| target_named(name).is_none()) {
            let kind = match targets.is_empty() {
                true => ProblemKind::Unjudged,
                false => ProblemKind::Unmodelled,
            };
            let name = name.replace("compute_", "sm_");
            let problem = Problem::new(kind, format!("unknown target `{name}`"));
            if !flags.problems.contains(&problem) {
                flags.problems.push(problem);
            }
        }
        if !targets.is_empty() {
            flags.arch = Some(targets.to_string());
            choice = Some(CommandTargets::Named);
        }
        flags.command_targets = choice;
        let is_ptx = |name: &str| self.is_ptx_only || name.starts_with("compute_");
        let image = |name: &String| Some((target_named(name)?, is_ptx(name)));
        flags.images = images.iter().filter_map(image).collect();
        flags.images.sort_unstable();
        flags.images.dedup();
    }
}

/// What the commands that name no target embed: machine code for each, and the newest major's PTX.
pub(crate) fn default_images(choice: CommandTargets, targets: TargetSet) -> Vec<(Target, bool)> {
    let is_major = |it: Target| it.suffix() == Suffix::None && it.sm().is_some_and(|n| n % 10 == 0);
    let ptx = match choice {
        CommandTargets::NvccDefault => targets.last(),
        CommandTargets::All | CommandTargets::AllMajor => targets.filter(is_major).last(),
        CommandTargets::Named | CommandTargets::ClangDefault => None,
    };
    let machine_code = targets.iter().map(|target| (target, false));
    machine_code.chain(ptx.map(|it| (it, true))).collect()
}

fn target_named(name: &str) -> Option<Target> {
    let targets = parse_arch_list(name, Versions::default()).ok()?;
    targets.first().filter(|_| targets.len() == 1)
}
