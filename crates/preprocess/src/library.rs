//! Real libraries, and the parts of the built-in headers that they replace.
//!
//! A unit starts on the built-in subset. The first `#include` that the subset does not cover, and
//! that an installed library has, switches that whole library over. If the unit has by then seen
//! any of its built-in headers, it is preprocessed again from the start. So no unit sees both.

use std::path::PathBuf;

use crate::known::matches;
use crate::{KnownLibrary, MacroOption, TargetSet};

/// A library of which there is a built-in subset.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Replaceable {
    /// The C and C++ libraries, with the host compiler's own headers. The others need it.
    Standard,
    Cccl,
    Curand,
    Hip,
}

/// Headers on this machine that are searched after the command's own folders.
#[derive(Clone, PartialEq, Debug)]
pub struct Installation {
    /// Such as `libstdc++`.
    pub name: &'static str,
    pub version: Option<String>,
    pub replaces: Option<Replaceable>,
    pub folders: Vec<PathBuf>,
    /// Those whose toolkit it fits.
    pub targets: TargetSet,
    /// What the compiler that it belongs to predefines.
    pub macros: Vec<MacroOption>,
}

/// Built-in files that belong to a subset, though their names do not tell.
const PRIVATE_PARTS: [(Replaceable, &str); 3] = [
    (
        Replaceable::Standard,
        "__wl/std/* __wl/traits/* __wl/size_types.h __wl/min_max.h implicit/standard_library.h \
         implicit/long_double.h implicit/posix_types.h implicit/time.h",
    ),
    (Replaceable::Cccl, "__wl/cccl/*"),
    (Replaceable::Hip, "__wl/hip/*"),
];

/// The headers whose built-in version serves a unit that needs no other of its library. nvcc
/// includes most of them anyway.
const COVERED: &str = "assert.h cassert cfloat cinttypes climits cmath cstdarg cstddef cstdint \
    cstdio cstdlib cstring ctime float.h initializer_list inttypes.h limits limits.h math.h new \
    stdalign.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h sys/types.h time.h \
    type_traits utility nv/target curand_kernel.h";

/// The inner parts of the toolkit's runtime header, which is built in as a whole.
const RUNTIME_PARTS: &str = "crt/* channel_descriptor.h common_functions.h cuda_surface_types.h \
    cuda_texture_types.h device_double_functions.h driver_functions.h host_config.h \
    sm_35_atomic_functions.h surface_functions.h surface_indirect_functions.h surface_types.h \
    texture_fetch_functions.h texture_indirect_functions.h texture_types.h";

/// What the runtime header includes of the C and C++ libraries, in its order.
pub(crate) const IMPLIED: &str = "features.h ctype.h limits.h stddef.h stdlib.h string.h time.h new \
    stdio.h assert.h math.h cmath cstdlib utility";

/// The C headers that the runtime header includes only where `__CUDA_ARCH__` is defined.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum DevicePassHeader {
    Stdio,
    Assert,
}

impl DevicePassHeader {
    pub(crate) const ALL: [Self; 2] = [Self::Stdio, Self::Assert];

    pub fn name(self) -> &'static str {
        ["stdio.h", "assert.h"][self as usize]
    }

    /// Whether including `name` may bring this header, other than by an `#include` that is read.
    pub(crate) fn may_come_with(self, name: &str, is_built_in: bool) -> bool {
        let is_known = || {
            matches(
                "cuda.h cuda_runtime.h cuda_runtime_api.h device_launch_parameters.h",
                name,
            ) || is_covered(name) && Replaceable::of(name) == Some(Replaceable::Standard)
        };
        let wrapper = ["cstdio", "cassert"][self as usize];
        name.ends_with(self.name()) || name == wrapper || is_built_in && !is_known()
    }
}

impl Replaceable {
    pub(crate) const COUNT: usize = 4;

    /// The library of a header that is included by this name.
    pub(crate) fn of(name: &str) -> Option<Replaceable> {
        KnownLibrary::of(name)?.replaceable
    }

    /// The library that a private built-in file is a part of.
    pub(crate) fn of_private(name: &str) -> Option<Replaceable> {
        let part = PRIVATE_PARTS.iter().find(|part| matches(part.1, name));
        part.map(|part| part.0)
    }
}

/// Whether a built-in header's macro is one that only a host's C library would bring.
pub(crate) fn is_host_macro(header: &str, name: &str) -> bool {
    let library = Replaceable::of(header).or_else(|| Replaceable::of_private(header));
    library == Some(Replaceable::Standard) && !matches("NULL assert va_* __WL_*", name)
}

pub(crate) fn is_covered(name: &str) -> bool {
    matches(COVERED, name)
}

pub(crate) fn is_runtime_part(name: &str) -> bool {
    matches(RUNTIME_PARTS, name)
}
