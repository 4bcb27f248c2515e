//! Whether each line of `uses.txt` builds for the same targets with warplens as with NVRTC and ptxas.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::suite::{Options, expect_none};
use crate::tools::{Cuda, assemble, nvrtc, parallel_map, run, warplens};

const USES: &str = include_str!("uses.txt");

/// Oldest first. Each is the first of a generation that the libraries tell apart.
const TARGETS: [&str; 10] = [
    "sm_50", "sm_53", "sm_60", "sm_70", "sm_72", "sm_75", "sm_80", "sm_90", "sm_100", "sm_120",
];

struct Section<'a> {
    /// The includes and declarations that its uses share.
    preamble: String,
    uses: Vec<&'a str>,
}

impl Section<'_> {
    fn source(&self, uses: &[&str]) -> String {
        let kernels = uses.iter().enumerate();
        let kernels =
            kernels.map(|(i, body)| format!("__global__ void k{i}(int *p) {{ {body} }}\n"));
        self.preamble.clone() + &kernels.collect::<String>()
    }
}

fn sections() -> Vec<Section<'static>> {
    let section = |text: &'static str| {
        let lines = text.lines().filter(|line| !line.starts_with("//"));
        let (uses, preamble): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with(' '));
        Section {
            preamble: preamble.join("\n") + "\n",
            uses: uses.into_iter().map(str::trim).collect(),
        }
    };
    let sections = USES.split("\n\n").map(section);
    sections.filter(|s| !s.uses.is_empty()).collect()
}

/// For each use, whether warplens passes it on each target.
fn verdicts(section: &Section) -> Result<Vec<[bool; TARGETS.len()]>> {
    let file = tempfile::Builder::new().suffix(".cu").tempfile()?;
    let verdict = |body: &&str| {
        fs::write(file.path(), section.source(&[body]))?;
        let arch = TARGETS.join(",");
        let outcome = run(warplens()?
            .args(["check", "--format=json", "--arch", &arch])
            .arg(file.path()))?;
        let report: Value = serde_json::from_str(&outcome.stdout).context(outcome.stderr)?;
        let verdicts = TARGETS.map(|target| &report["units"][0]["verdicts"][target]);
        ensure!(
            verdicts.iter().all(|v| *v == "ok" || *v == "fails"),
            "`{body}` is undetermined: {}",
            report["diagnostics"][0]["message"]
        );
        Ok(verdicts.map(|verdict| verdict == "ok"))
    };
    section.uses.iter().map(verdict).collect()
}

/// That NVIDIA's tools build these uses together, or that they refuse this one.
struct Claim<'a> {
    section: &'a Section<'a>,
    uses: Vec<&'a str>,
    target: &'static str,
    builds: bool,
}

impl Claim<'_> {
    /// The first error of NVRTC or ptxas, if there is one.
    fn error(&self) -> Result<Option<String>> {
        let mut outcome = nvrtc(&self.section.source(&self.uses), self.target, &[])?;
        if outcome.success {
            let cuda = Cuda::newest_for(self.target);
            outcome = assemble(cuda, &outcome.stdout, self.target, &["-O0"])?.0;
        }
        let complaint = |line: &&str| line.contains("error") || line.contains("fatal");
        let first = outcome.stderr.lines().find(complaint).unwrap_or_default();
        Ok((!outcome.success).then(|| first.to_owned()))
    }

    fn problems(&self) -> Result<Vec<String>> {
        let error = self.error()?;
        if error.is_none() == self.builds {
            return Ok(Vec::new());
        }
        if let [only] = self.uses[..] {
            let truth = error.unwrap_or("it builds".into());
            return Ok(vec![format!("{}: {only}\n    {truth}", self.target)]);
        }
        let mut problems = Vec::new();
        for half in self.uses.chunks(self.uses.len().div_ceil(2)) {
            let uses = half.to_vec();
            problems.extend(Claim { uses, ..*self }.problems()?);
        }
        ensure!(!problems.is_empty(), "uses fail only together: {error:?}");
        Ok(problems)
    }
}

/// Without `full`, only the targets on either side of a change, and the ends of the range.
fn claims<'a>(section: &'a Section<'a>, full: bool) -> Result<Vec<Claim<'a>>> {
    let verdicts = verdicts(section)?;
    let mut claims = Vec::new();
    for (at, target) in TARGETS.into_iter().enumerate() {
        let around = at.saturating_sub(1)..=(at + 1).min(TARGETS.len() - 1);
        let at_end = at == 0 || at == TARGETS.len() - 1;
        let claim = |uses, builds| Claim {
            section,
            uses,
            target,
            builds,
        };
        let mut passing = Vec::new();
        for (&body, ok) in section.uses.iter().zip(&verdicts) {
            let at_change = ok[around.clone()].contains(&!ok[at]);
            if ok[at] && (full || at_change || at_end) {
                passing.push(body);
            } else if !ok[at] && (full || at_change || !ok.contains(&true)) {
                claims.push(claim(vec![body], false));
            }
        }
        if !passing.is_empty() {
            claims.push(claim(passing, true));
        }
    }
    Ok(claims)
}

pub fn availability(options: &Options) -> Result<()> {
    let sections = sections();
    let mut all = Vec::new();
    for section in &sections {
        all.extend(claims(section, options.full)?);
    }
    let problems = parallel_map(&all, Claim::problems);
    let problems = problems.into_iter().collect::<Result<Vec<_>>>()?;
    let uses: usize = sections.iter().map(|section| section.uses.len()).sum();
    let pairs: usize = all.iter().map(|claim| claim.uses.len()).sum();
    println!("{uses} uses, {pairs} pairs of a use and a target");
    expect_none(&problems.concat())
}
