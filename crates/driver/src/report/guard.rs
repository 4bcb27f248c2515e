//! Spells a requirement as the condition of an `#if`.

use warplens_diagnostic::{Code, Diagnostic};
use warplens_preprocess::Language;
use warplens_target::{Config, Requirement, Suffix, Target, TargetSet, Toolkit};

/// Past this many, a list of AMD GPUs keeps only those that the project builds for.
const MOST_AMD_TERMS: usize = 4;

/// How to keep a finding's code from the targets that it breaks.
pub(super) struct Guard {
    /// For code that only the device runs.
    pub condition: String,
    /// The same, but also true in the compiler's host pass. That pass must see every kernel and
    /// header, and runs its own copy of a `__host__ __device__` function.
    pub with_host: String,
    pub failing: TargetSet,
    pub language: Language,
}

impl Guard {
    /// `config` is that of a failing target.
    pub fn new(
        finding: &Diagnostic,
        fine: TargetSet,
        config: &Config,
        language: Language,
    ) -> Option<Self> {
        let (requires, failing) = (finding.requires.as_ref()?, finding.targets);
        let condition = condition(requires, failing, fine, config, language)?;
        let device_macro = match language {
            // The toolkit declares its own function for the host pass too.
            _ if finding.code == Code::Collision => None,
            // Both passes have the same toolkit.
            _ if requires.is_about_toolkit() => None,
            Language::Cuda => Some("__CUDA_ARCH__"),
            Language::Hip => Some("__HIP_DEVICE_COMPILE__"),
            Language::C => None,
        };
        let with_host = match device_macro {
            Some(name) if condition.contains("&&") => format!("!defined({name}) || ({condition})"),
            Some(name) => format!("!defined({name}) || {condition}"),
            None => condition.clone(),
        };
        Some(Self {
            condition,
            with_host,
            failing,
            language,
        })
    }
}

/// A condition that is true where `requirement` holds, and false for the `failing` targets.
/// `config` is that of one of them. Nothing if no macro tells the two apart.
fn condition(
    requirement: &Requirement,
    failing: TargetSet,
    fine: TargetSet,
    config: &Config,
    language: Language,
) -> Option<String> {
    if requirement.is_about_toolkit() {
        return (language == Language::Cuda).then(|| toolkit_terms(requirement, config));
    }
    let capable = requirement.targets();
    let mut terms = nvidia_terms(capable & TargetSet::nvidia(), language);
    if terms.is_empty() || (failing | fine).intersects(TargetSet::amd()) {
        terms.extend(amd_terms(capable & TargetSet::amd(), fine));
    }
    let bracketed = |term: &String| match terms.len() > 1 && term.contains("&&") {
        true => format!("({term})"),
        false => term.clone(),
    };
    let by_target = terms.iter().map(bracketed).collect::<Vec<_>>().join(" || ");
    if !failing.intersects(capable) {
        return (!terms.is_empty()).then_some(by_target);
    }
    // These GPUs have the feature, so the toolkit is at fault. C has no macro for its version.
    let oldest = |target| requirement.oldest_toolkit(target);
    let toolkit = (failing & capable).iter().filter_map(oldest).max()?;
    let version = Config { toolkit, ..*config }.cuda_version();
    (toolkit > config.toolkit && language == Language::Cuda).then(|| match terms.len() {
        1 => format!("{by_target} && CUDART_VERSION >= {version}"),
        _ => format!("({by_target}) && CUDART_VERSION >= {version}"),
    })
}

fn toolkit_terms(requirement: &Requirement, config: &Config) -> String {
    let with = |toolkit| Config { toolkit, ..*config };
    let toolkits: Vec<_> = Toolkit::all().map(with).collect();
    let (mut terms, mut end) = (Vec::new(), 0);
    for run in toolkits.chunk_by(|a, b| requirement.holds(a) == requirement.holds(b)) {
        let from = (end > 0).then(|| format!("CUDART_VERSION >= {}", run[0].cuda_version()));
        end += run.len();
        let until = toolkits
            .get(end)
            .map(|it| format!("CUDART_VERSION < {}", it.cuda_version()));
        if requirement.holds(&run[0]) {
            terms.push(
                from.into_iter()
                    .chain(until)
                    .collect::<Vec<_>>()
                    .join(" && "),
            );
        }
    }
    terms.join(" || ")
}

fn nvidia_terms(capable: TargetSet, language: Language) -> Vec<String> {
    let gpus = TargetSet::nvidia().filter(|target| target.suffix() == Suffix::None);
    let gpus: Vec<Target> = gpus.iter().collect();
    let arch = |gpu: &Target| gpu.cuda_arch().unwrap_or_default();
    let has_it = |gpu: &Target| gpu.variants().is_subset(capable);
    let mut terms = Vec::new();
    let mut end = 0;
    for run in gpus.chunk_by(|a, b| has_it(a) == has_it(b)) {
        let from = match end {
            0 => "defined(__CUDA_ARCH__)".to_owned(),
            _ => format!("__CUDA_ARCH__ >= {}", arch(&run[0])),
        };
        end += run.len();
        if has_it(&run[0]) {
            terms.push(match gpus.get(end) {
                Some(next) => format!("{from} && __CUDA_ARCH__ < {}", arch(next)),
                None => from,
            });
            continue;
        }
        for gpu in run {
            let with = |suffix| {
                gpu.with_suffix(suffix)
                    .is_some_and(|it| capable.contains(it))
            };
            if with(Suffix::Family) && with(Suffix::Architecture) && language != Language::C {
                terms.push(format!("__CUDA_ARCH_FAMILY_SPECIFIC__ == {}", arch(gpu)));
            } else if let Some(sm) = gpu.sm().filter(|_| with(Suffix::Architecture)) {
                terms.push(format!("defined(__CUDA_ARCH_FEAT_SM{sm}_ALL)"));
            }
        }
    }
    terms
}

fn amd_terms(mut capable: TargetSet, fine: TargetSet) -> Vec<String> {
    if capable == TargetSet::amd() {
        return vec!["defined(__AMDGCN__)".to_owned()];
    }
    if capable.len() > MOST_AMD_TERMS && capable.intersects(fine) {
        capable &= fine;
    }
    let macros = capable
        .iter()
        .map(|target| format!("defined(__{target}__)"));
    macros.collect()
}

#[cfg(test)]
mod tests {
    use warplens_target::Versions;

    use super::*;

    fn guard(requirement: &str, failing: &str, cuda: Option<Toolkit>) -> Option<String> {
        let target = Target::from_name(failing).unwrap();
        let versions = Versions {
            cuda,
            ..Versions::default()
        };
        let config = Config::new(target, versions).unwrap();
        let requirement = Requirement::parse(requirement).unwrap();
        let (failing, fine) = (target.into(), TargetSet::EMPTY);
        condition(&requirement, failing, fine, &config, Language::Cuda)
    }

    #[test]
    fn conditions() {
        for (requirement, failing, expected) in [
            ("sm_70+", "sm_60", "__CUDA_ARCH__ >= 700"),
            ("sm_90a", "sm_90", "defined(__CUDA_ARCH_FEAT_SM90_ALL)"),
            (
                "sm_120f",
                "sm_120",
                "__CUDA_ARCH_FAMILY_SPECIFIC__ == 1200 || __CUDA_ARCH_FAMILY_SPECIFIC__ == 1210",
            ),
            (
                "sm_35..sm_62",
                "sm_70",
                "defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700",
            ),
            ("amd", "sm_80", "defined(__AMDGCN__)"),
            (
                "clusters",
                "gfx942",
                "defined(__gfx1250__) || defined(__gfx1251__)",
            ),
        ] {
            assert_eq!(guard(requirement, failing, None).unwrap(), expected);
        }
        assert_eq!(guard("never", "sm_80", None), None);
    }

    #[test]
    fn an_old_toolkit_is_told_by_its_version() {
        let condition = guard("sm_80+ & ptx7.4+", "sm_80", Toolkit::new(11, 0));
        let expected = "__CUDA_ARCH__ >= 800 && CUDART_VERSION >= 11040";
        assert_eq!(condition.unwrap(), expected);
    }
}
