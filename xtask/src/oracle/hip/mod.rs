//! HIP and AMD's assembly, against Clang and `llvm-mc`.

pub mod api;
pub mod assembly;

/// One or two of each generation.
const COVERING_TARGETS: &str =
    "gfx900 gfx906 gfx90a gfx942 gfx950 gfx1010 gfx1030 gfx1100 gfx1201 gfx1250";
