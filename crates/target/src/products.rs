//! The names under which GPUs are sold, and their generations.

use crate::{Target, TargetSet, Versions};

/// Each generation with its first target. It lasts until the next one's.
#[rustfmt::skip]
const GENERATIONS: &[(&str, &str)] = &[
    ("sm_35", "Kepler"), ("sm_50", "Maxwell"), ("sm_60", "Pascal"), ("sm_70", "Volta"),
    ("sm_75", "Turing"), ("sm_80", "Ampere"), ("sm_89", "Ada"), ("sm_90", "Hopper"),
    ("sm_100", "Blackwell"), ("sm_107", "Rubin"), ("sm_110", "Blackwell"),
    ("gfx900", "GCN5"), ("gfx908", "CDNA1"), ("gfx909", "GCN5"), ("gfx90a", "CDNA2"),
    ("gfx90c", "GCN5"), ("gfx940", "CDNA3"), ("gfx950", "CDNA4"), ("gfx1010", "RDNA1"),
    ("gfx1030", "RDNA2"), ("gfx1100", "RDNA3"), ("gfx1150", "RDNA3.5"), ("gfx1200", "RDNA4"),
    ("gfx1250", "GFX12.5"),
];

/// The products of each target, the best known first.
#[rustfmt::skip]
const PRODUCTS: &[(&str, &[&str])] = &[
    ("sm_35", &["K40", "K20"]),
    ("sm_37", &["K80"]),
    ("sm_50", &["GTX 750", "M10"]),
    ("sm_52", &["GTX 980", "M40", "M60", "GTX 970", "GTX 960", "GTX 950"]),
    ("sm_53", &["Jetson Nano", "TX1"]),
    ("sm_60", &["P100", "GP100"]),
    ("sm_61", &["GTX 1080", "P40", "P4", "GTX 1070", "GTX 1060", "GTX 1050", "Titan Xp"]),
    ("sm_62", &["TX2"]),
    ("sm_70", &["V100", "GV100", "Titan V"]),
    ("sm_72", &["Xavier", "AGX Xavier", "Xavier NX"]),
    ("sm_75", &["T4", "RTX 2080", "RTX 2070", "RTX 2060", "GTX 1660", "GTX 1650", "Titan RTX", "T4G"]),
    ("sm_80", &["A100", "A30", "A800"]),
    ("sm_86", &[
        "A10", "RTX 3090", "A10G", "A40", "A16", "A2", "RTX 3080", "RTX 3070", "RTX 3060", "RTX 3050",
        "RTX A6000", "RTX A5000", "RTX A4000", "RTX A2000",
    ]),
    ("sm_87", &["Orin", "AGX Orin", "Orin NX", "Orin Nano"]),
    ("sm_89", &[
        "L4", "RTX 4090", "L40", "L40S", "L20", "RTX 4080", "RTX 4070", "RTX 4060", "RTX 4050",
        "RTX 6000 Ada", "RTX 5000 Ada", "RTX 4000 Ada",
    ]),
    ("sm_90", &["H100", "H200", "GH200", "H800", "H20"]),
    ("sm_100", &["B200", "GB200", "B100"]),
    ("sm_103", &["B300", "GB300"]),
    ("sm_107", &["VR200"]),
    ("sm_110", &["Thor", "AGX Thor"]),
    ("sm_120", &["RTX 5090", "RTX PRO 6000", "RTX 5080", "RTX 5070", "RTX 5060", "RTX 5050"]),
    ("sm_121", &["DGX Spark", "GB10"]),
    ("gfx900", &["MI25"]),
    ("gfx906", &["MI50", "MI60", "Radeon VII"]),
    ("gfx908", &["MI100"]),
    ("gfx90a", &["MI250X", "MI250", "MI210"]),
    ("gfx942", &["MI300X", "MI300A", "MI300", "MI325X"]),
    ("gfx950", &["MI355X", "MI350X"]),
    ("gfx1010", &["RX 5700"]),
    ("gfx1030", &["RX 6800", "RX 6900", "RX 6950", "W6800"]),
    ("gfx1031", &["RX 6700"]),
    ("gfx1032", &["RX 6600"]),
    ("gfx1100", &["RX 7900", "W7900", "W7800"]),
    ("gfx1101", &["RX 7800", "RX 7700"]),
    ("gfx1102", &["RX 7600"]),
    ("gfx1151", &["Strix Halo"]),
    ("gfx1200", &["RX 9060"]),
    ("gfx1201", &["RX 9070", "R9700"]),
];

/// What a generation's name selects in `TORCH_CUDA_ARCH_LIST`, where that is not all of its GPUs.
const PYTORCH_NAMES: &[(&str, &[&str])] = &[
    ("Kepler", &["sm_35"]),
    ("Kepler+Tesla", &["sm_37"]),
    ("Maxwell", &["sm_50", "sm_52"]),
    ("Maxwell+Tegra", &["sm_53"]),
    ("Pascal", &["sm_60", "sm_61"]),
    ("Volta", &["sm_70"]),
    ("Volta+Tegra", &["sm_72"]),
    ("Ampere", &["sm_80", "sm_86"]),
    ("Ampere+Tegra", &["sm_87"]),
    ("Blackwell", &["sm_100", "sm_103", "sm_120", "sm_121"]),
    ("Blackwell+Tegra", &["sm_110"]),
];

/// Words that stand before a product's name, and do not change its target.
const BRANDS: &[&str] = &[
    "nvidia", "geforce", "tesla", "jetson", "amd", "radeon", "instinct",
];
/// Likewise, after it.
const EDITIONS: &[&str] = &["ti", "super", "xtx", "xt", "pcie", "sxm", "nvl"];

/// The old and the new name of a GPU that a toolkit renamed.
const RENAMED: &[(&str, &str)] = &[
    ("sm_101", "sm_110"),
    ("sm_101a", "sm_110a"),
    ("sm_101f", "sm_110f"),
];

impl Target {
    /// Such as "Ampere" or "CDNA3".
    pub fn generation(self) -> &'static str {
        let has_begun = |(first, _): &&(&str, _)| {
            Target::from_name(first) <= self.members().first().or(Some(self))
        };
        GENERATIONS.iter().rfind(has_begun).map_or("", |row| row.1)
    }

    /// The GPUs that are sold with this target, the best known first.
    pub fn products(self) -> &'static [&'static str] {
        let of = |target: Target| PRODUCTS.iter().find(|row| row.0 == target.name());
        let row = of(self.base()).or_else(|| of(self.base().other_name()?));
        row.map_or(&[], |row| row.1)
    }

    /// What other toolkits call the same GPU.
    pub fn other_name(self) -> Option<Target> {
        let mut pairs = RENAMED.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        Target::from_name(pairs.find(|pair| pair.0 == self.name())?.1)
    }
}

/// The target of a product, by the name that the chosen toolkit has for it.
pub(crate) fn product(name: &str, versions: Versions) -> Option<Target> {
    let wanted = essence(name);
    let is_wanted = |product: &&str| essence(product) == wanted;
    let row = PRODUCTS.iter().find(|row| row.1.iter().any(is_wanted))?;
    let target = Target::from_name(row.0)?;
    let is_known = |it: Target| versions.cuda.is_none_or(|cuda| it.is_supported_by(cuda));
    let other = target.other_name();
    Some(
        other
            .filter(|&it| is_known(it) && !is_known(target))
            .unwrap_or(target),
    )
}

pub(crate) fn generation(name: &str) -> Option<TargetSet> {
    let mut rows = PYTORCH_NAMES.iter();
    let targets = match rows.find(|row| row.0.eq_ignore_ascii_case(name)) {
        Some(row) => row
            .1
            .iter()
            .filter_map(|it| Target::from_name(it))
            .collect(),
        None => {
            TargetSet::matching(|it| it.generation().eq_ignore_ascii_case(name) && it == it.base())
                - TargetSet::generic()
        }
    };
    (!targets.is_empty()).then_some(targets)
}

/// `rtx4070` for "NVIDIA GeForce RTX-4070 Ti".
fn essence(name: &str) -> String {
    let name = name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let mut rest = name.as_str();
    while let Some(shorter) = BRANDS.iter().find_map(|it| rest.strip_prefix(it)) {
        rest = shorter;
    }
    while let Some(shorter) = EDITIONS.iter().find_map(|it| rest.strip_suffix(it)) {
        rest = shorter;
    }
    rest.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_product_leads_to_its_own_row() {
        for (target, products) in PRODUCTS {
            for name in *products {
                let found = crate::parse_arch_list(name, Versions::default());
                assert_eq!(found.unwrap().to_string(), *target, "{name}");
            }
        }
        assert!(Target::all().all(|target| !target.generation().is_empty()));
    }
}
