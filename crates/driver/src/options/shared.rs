//! What the tables of several compilers have in common.

use super::table::Effect::*;
use super::table::Takes::*;
use super::table::{Effect, Row, row};

pub(super) const RELOCATABLE: Effect = Set(|it| &mut it.relocatable);
pub(super) const WHOLE_PROGRAM: Effect = Clear(|it| &mut it.relocatable);
pub(super) const NO_HOST_PASS: Effect = Clear(|it| &mut it.host_pass);
pub(super) const NO_WARNINGS: Effect = Clear(|it| &mut it.warnings);
pub(super) const LINE_INFO: Effect = Set(|it| &mut it.line_info);
pub(super) const FAST_MATH: Effect = Set(|it| &mut it.math.fast_math);
pub(super) const FTZ: Effect = Set(|it| &mut it.math.ftz);
pub(super) const PREC_DIV: Effect = Set(|it| &mut it.math.prec_div);
pub(super) const PREC_SQRT: Effect = Set(|it| &mut it.math.prec_sqrt);
pub(super) const FMAD: Effect = Set(|it| &mut it.math.fmad);
pub(super) const DEVICE_DEBUG: Effect = Set(|it| &mut it.device_debug);
pub(super) const OPTIMIZE_DEVICE: Effect = Set(|it| &mut it.optimize_device);
pub(super) const KEEP_FUNCTIONS: Effect = Set(|it| &mut it.keep_device_functions);
pub(super) const FATAL_WARNINGS: Effect = When("all-warnings", &[Set(|it| &mut it.fatal_warnings)]);

/// The options that nvcc and NVRTC spell and mean alike.
#[rustfmt::skip]
pub(super) static NVIDIA: &[Row] = &[
    row(JoinedValue, "--define-macro -D", &[Define]),
    row(JoinedValue, "--undefine-macro -U", &[Undefine]),
    row(JoinedValue, "--include-path -I", &[IncludeDir]),
    row(Value, "--pre-include -include", &[ForcedInclude]),
    row(Boolean, "--relocatable-device-code -rdc", &[RELOCATABLE]),
    row(Nothing, "--device-w -dw", &[WHOLE_PROGRAM]),
    row(Value, "--dopt -dopt", &[OneOf("on"), OPTIMIZE_DEVICE]),
    row(Nothing, "--disable-warnings -w", &[NO_WARNINGS]),
    row(Nothing, "--use_fast_math -use_fast_math", &[FAST_MATH]),
    row(Boolean, "--ftz -ftz", &[FTZ]),
    row(Boolean, "--prec-div -prec-div", &[PREC_DIV]),
    row(Boolean, "--prec-sqrt -prec-sqrt", &[PREC_SQRT]),
    row(Boolean, "--fmad -fmad", &[FMAD]),
    row(Nothing, "--generate-line-info -lineinfo", &[LINE_INFO]),
    row(Value, "--ptxas-options -Xptxas", &[AssemblerOptions]),
];
