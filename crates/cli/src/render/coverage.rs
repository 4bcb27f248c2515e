//! Which GPUs a build's binaries will run on, in words that every format shares.

use warplens_driver::coverage::{Coverage, Gap};
use warplens_target::{Target, TargetSet};

use super::text::counted;

pub const HEADING: &str = "Where the build runs";

/// "12 units with sm_80, compute_80".
pub fn title(coverage: &Coverage) -> String {
    let units = match &coverage.units[..] {
        [only] => only.display().to_string(),
        all => counted(all.len(), "unit"),
    };
    format!("{units} with {}", coverage.images.join(", "))
}

/// What happens, and on which GPUs.
pub fn rows(coverage: &Coverage) -> Vec<(&'static str, String)> {
    let mut rows = Vec::new();
    for (how, gpus) in [
        ("machine code", coverage.by_machine_code),
        ("PTX, compiled at load", coverage.by_ptx),
    ] {
        rows.extend((!gpus.is_empty()).then(|| (how, listed(gpus))));
    }
    let alike = |a: &Gap, b: &Gap| a.needs.is_some() && a.needs == b.needs;
    for gaps in coverage.gaps.chunk_by(alike) {
        let gpus = listed(gaps.iter().map(|gap| gap.gpu).collect());
        let remedy = match (gaps, &gaps[0].needs) {
            ([gap], Some(needs)) => format!("add {}, with {needs}", gap.option),
            (_, Some(needs)) => format!("these need {needs}"),
            (_, None) => format!("add {}", gaps[0].option),
        };
        rows.push(("no kernel image is available", format!("{gpus}: {remedy}")));
    }
    rows
}

/// "sm_80 (A100), sm_86 (A10)".
fn listed(gpus: TargetSet) -> String {
    let named = |gpu: Target| {
        format!(
            "{gpu} ({})",
            gpu.products().first().unwrap_or(&gpu.generation())
        )
    };
    Vec::from_iter(gpus.iter().map(named)).join(", ")
}
