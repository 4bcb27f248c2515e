//! From the layers of flags to builds: which targets, and which toolkit judges each.

use std::path::Path;

use warplens_diagnostic::Code;
use warplens_preprocess::{Language, Subset};
use warplens_target::{Config, ConfigError, Selection, Target, TargetSet};

use super::Build;
use crate::options::{Problem, ProblemKind, default_images};
use crate::{Error, Flags};

/// The builds that one command makes of a file. `upper` are the layers above the settings.
pub(super) fn of(
    path: &Path,
    base: &Flags,
    by_target: &[(TargetSet, &Flags)],
    upper: [&Flags; 2],
) -> Result<Vec<Build>, Error> {
    let flags_for = |target: Option<Target>| {
        let mut flags = base.clone();
        let holds = |set: TargetSet| target.is_some_and(|target| set.contains(target));
        let overrides = by_target.iter().filter(|it| holds(it.0)).map(|it| it.1);
        overrides
            .chain(upper)
            .for_each(|layer| flags.overlay(layer));
        flags
    };
    let common = flags_for(None);
    let language = common.language_of(path);
    let targets = common.targets(language)?;
    // Without a toolkit, nothing says what a command that names no target builds.
    let choice = (common.command_targets).filter(|it| !it.is_default() || targets.len() == 1);
    let mut builds: Vec<Build> = Vec::new();
    for target in targets {
        let mut flags = match by_target.is_empty() {
            true => common.clone(),
            false => flags_for(Some(target)),
        };
        if let Some(choice) = choice.filter(|_| flags.arch.is_none()) {
            flags.images = default_images(choice, targets);
        }
        // Only HIP builds C++ for AMD, so one run judges a `.cu` file for both vendors.
        if target.is_amd() && flags.language_of(path) == Language::Cuda {
            flags.language = Some(Language::Hip);
        }
        let config = settle_toolkit(&mut flags, target, choice.is_some())?;
        match builds.iter_mut().find(|build| build.flags == flags) {
            Some(build) => {
                let configs = build.selection.configs().iter().copied();
                build.selection = configs.chain([config]).collect();
            }
            None => builds.push(Build {
                selection: Selection::from_iter([config]),
                language: flags.language_of(path),
                flags,
                subset: Subset::default(),
                search: None,
                built_together: choice.map(|_| targets),
            }),
        }
    }
    Ok(builds)
}

/// The compiler's own toolkit judges a command's targets, and those of the user's that it has.
fn settle_toolkit(
    flags: &mut Flags,
    target: Target,
    is_from_command: bool,
) -> Result<Config, Error> {
    let installed = flags.installed_versions();
    match Config::new(target, installed) {
        Ok(config) => {
            flags.versions = installed;
            Ok(config)
        }
        Err(error) if is_from_command => {
            let code = match error {
                ConfigError::TargetNotInToolkit(_, toolkit)
                    if toolkit > target.newest_toolkit() =>
                {
                    Code::Removed
                }
                ConfigError::WaveSize(..) => Code::Unavailable,
                ConfigError::PtxTooNew(_) => return Err(Error::usage(error)),
                _ => Code::OldToolkit,
            };
            flags
                .problems
                .push(Problem::new(ProblemKind::Refused(code), error));
            Ok(Config::newest(target))
        }
        Err(_) => Config::new(target, flags.versions).map_err(Error::usage),
    }
}
