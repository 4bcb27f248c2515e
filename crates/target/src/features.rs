//! LLVM's names for what AMD GPUs can do. `cargo xtask oracle amd` holds the rows against Clang.

use crate::{Target, TargetSet, parse};

/// A feature of AMD GPUs, such as `mai-insts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feature(u8);

/// Each feature with the GPUs that have it. A generic target has what all its GPUs have, unless it
/// stands after a `!`.
const ROWS: &[(&str, &str)] = &[
    ("16-bit-insts", "gfx900+"),
    ("add-min-max-insts", "gfx1250+"),
    ("ashr-pk-insts", "gfx950 gfx1250+"),
    (
        "atomic-buffer-global-pk-add-f16-insts",
        "gfx90a gfx940..gfx950 gfx1200+",
    ),
    ("atomic-buffer-pk-add-bf16-inst", "gfx950 gfx1200+"),
    ("atomic-ds-pk-add-16-insts", "gfx940..gfx950 gfx1200+"),
    ("atomic-fadd-rtn-insts", "gfx90a gfx940..gfx950 gfx1100+"),
    ("atomic-flat-pk-add-16-insts", "gfx940..gfx950 gfx1200+"),
    ("atomic-fmin-fmax-global-f32", "gfx1010+"),
    (
        "atomic-fmin-fmax-global-f64",
        "gfx90a gfx940..gfx1036 gfx1250+",
    ),
    ("atomic-global-pk-add-bf16-inst", "gfx940..gfx950 gfx1200+"),
    ("bf16-cvt-insts", "gfx1250+"),
    ("bf16-pk-insts", "gfx1250+"),
    ("bf16-trans-insts", "gfx1250+"),
    ("bf8-cvt-scale-insts", "gfx950"),
    ("bitop3-insts", "gfx950 gfx1250+"),
    ("ci-insts", "gfx900+"),
    ("clusters", "gfx1250+"),
    ("cube-insts", "gfx900+"),
    ("cvt-pknorm-vop2-insts", "gfx900+"),
    ("dl-insts", "gfx906..gfx908 gfx90a gfx940+"),
    (
        "dot1-insts",
        "gfx906..gfx908 gfx90a gfx940..gfx950 gfx1011..gfx1012 gfx1030..gfx1036",
    ),
    (
        "dot10-insts",
        "gfx906..gfx908 gfx90a gfx940..gfx950 gfx1011..gfx1012 gfx1030..gfx1201",
    ),
    ("dot11-insts", "gfx1200..gfx1201"),
    ("dot12-insts", "gfx950 gfx1100..gfx1201"),
    ("dot13-insts", "gfx950"),
    (
        "dot2-insts",
        "gfx906..gfx908 gfx90a gfx940..gfx950 gfx1011..gfx1012 gfx1030..gfx1036",
    ),
    ("dot3-insts", "gfx908 gfx90a gfx940..gfx950"),
    ("dot4-insts", "gfx908 gfx90a gfx940..gfx950"),
    (
        "dot5-insts",
        "gfx908 gfx90a gfx940..gfx950 gfx1011..gfx1012 gfx1030..gfx1153",
    ),
    (
        "dot6-insts",
        "gfx908 gfx90a gfx940..gfx950 gfx1011..gfx1012 gfx1030..gfx1036",
    ),
    (
        "dot7-insts",
        "gfx906..gfx908 gfx90a gfx940..gfx950 gfx1011..gfx1012 gfx1030+",
    ),
    ("dot8-insts", "gfx1100+"),
    ("dot9-insts", "gfx1100..gfx1201"),
    ("dpp", "gfx900+"),
    ("f16bf16-to-fp6bf6-cvt-scale-insts", "gfx950"),
    ("f32-to-f16bf16-cvt-sr-insts", "gfx950"),
    ("fp4-cvt-scale-insts", "gfx950"),
    ("fp6bf6-cvt-scale-insts", "gfx950"),
    (
        "fp8-conversion-insts",
        "gfx940..gfx950 !gfx9-4-generic gfx1200+",
    ),
    ("fp8-cvt-scale-insts", "gfx950"),
    ("fp8-insts", "gfx940..gfx950 !gfx9-4-generic"),
    ("fp8e5m3-insts", "gfx1250+"),
    ("gfx10-3-insts", "gfx1030+"),
    ("gfx10-insts", "gfx1010+"),
    ("gfx11-insts", "gfx1100+"),
    ("gfx12-insts", "gfx1200+"),
    ("gfx1250-insts", "gfx1250+"),
    ("gfx8-insts", "gfx900+"),
    ("gfx9-insts", "gfx900+"),
    ("gfx90a-insts", "gfx90a gfx940..gfx950"),
    ("gfx940-insts", "gfx940..gfx950"),
    ("gfx950-insts", "gfx950"),
    ("lerp-inst", "gfx900+"),
    ("mai-insts", "gfx908 gfx90a gfx940..gfx950"),
    ("mcast-load-insts", "gfx1250+"),
    ("permlane16-swap", "gfx950 gfx1250+"),
    ("permlane32-swap", "gfx950"),
    ("pk-add-min-max-insts", "gfx1250+"),
    ("prng-inst", "gfx950 gfx1250+"),
    ("qsad-insts", "gfx900+"),
    ("s-memrealtime", "gfx900..gfx1036"),
    ("s-memtime-inst", "gfx900..gfx1036"),
    ("s-wakeup-barrier-inst", "gfx1250+"),
    ("sad-insts", "gfx900+"),
    ("setprio-inc-wg-inst", "gfx1250+"),
    ("tanh-insts", "gfx1250+"),
    ("tensor-cvt-lut-insts", "gfx1250+"),
    ("transpose-load-f4f6-insts", "gfx1250+"),
    ("vmem-pref-insts", "gfx1250+"),
    ("xf32-insts", "gfx940..gfx942"),
    // Clang gives this one to no target unless it is asked to.
    ("extended-image-insts", ""),
    // Clang knows these of a target, but does not write them into its output.
    ("gws", "gfx900..gfx1153"),
    ("image-insts", "gfx900..gfx90c gfx1010..gfx1201"),
    ("vmem-to-lds-load-insts", "gfx900..gfx1036"),
];

impl Feature {
    pub fn from_name(name: &str) -> Option<Self> {
        ROWS.iter()
            .position(|row| row.0 == name)
            .map(|index| Self(index as u8))
    }

    pub fn all() -> impl Iterator<Item = Feature> {
        (0..ROWS.len() as u8).map(Self)
    }

    pub fn name(self) -> &'static str {
        ROWS[usize::from(self.0)].0
    }

    pub fn targets(self) -> TargetSet {
        let ranges = ROWS[usize::from(self.0)].1.split(' ');
        let excepted = ranges
            .clone()
            .filter_map(|it| Target::from_name(it.strip_prefix('!')?));
        let gpus: TargetSet = ranges.filter_map(parse::target_atom).flatten().collect();
        gpus.with_generic() - excepted.collect()
    }
}

impl Target {
    pub fn features(self) -> impl Iterator<Item = Feature> {
        Feature::all().filter(move |feature| feature.targets().contains(self))
    }
}
