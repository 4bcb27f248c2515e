//! The options of GCC, which Clang shares and nvcc hands on, and those of MSVC.
//!
//! nvcc preprocesses device code with the host compiler, so these options' macros reach it.

use super::table::Effect::*;
use super::table::Takes::*;
use super::table::{Effect, Table, row};

const OPTIMIZED: Effect = Macros("__OPTIMIZE__ !__NO_INLINE__ !__OPTIMIZE_SIZE__");
const FAST_MATH: Effect = Macros("__FAST_MATH__ __FINITE_MATH_ONLY__ __NO_MATH_ERRNO__");
const SSSE3: Effect = Macros("__SSE3__ __SSSE3__");
const SSE4_2: Effect = Macros("__SSE4_1__ __SSE4_2__ __POPCNT__");
const AVX: Effect = Macros("__AVX__ __XSAVE__");
const AVX512: Effect = Macros("__AVX2__ __AVX512F__");
const NO_PIE: Effect = Macros("!__PIE__ !__pie__");

#[rustfmt::skip]
pub(super) static TABLE: Table = Table::new(&[
    // The source
    row(JoinedValue, "-D --define-macro", &[Define]),
    row(JoinedValue, "-U --undefine-macro", &[Undefine]),
    row(JoinedValue, "-I --include-directory", &[IncludeDir]),
    row(JoinedValue, "-isystem -idirafter", &[SystemDir]),
    row(JoinedValue, "-iquote", &[QuoteDir]),
    row(JoinedValue, "-include --include", &[ForcedInclude]),
    row(JoinedValue, "-imacros --imacros", &[MacroFile]),
    row(Value, "-std --std", &[Standard]),
    row(JoinedValue, "-x --language", &[Language]),
    row(JoinedValue, "@", &[OptionsFile]),
    row(Rest, "-Wp,", &[WrappedList]),
    row(Value, "-Xpreprocessor", &[Wrapped]),
    row(Value, "--sysroot -isysroot", &[Path(|it| &mut it.sysroot)]),
    row(Value, "-stdlib --stdlib", &[
        When("libc++", &[Set(|it| &mut it.libcxx)]),
        When("libstdc++", &[Clear(|it| &mut it.libcxx)]),
    ]),

    // Macros
    row(Rest, "-O", &[
        OPTIMIZED,
        When("0", &[Macros("!__OPTIMIZE__ __NO_INLINE__")]),
        When("s z", &[Macros("__OPTIMIZE_SIZE__")]),
        When("fast", &[FAST_MATH]),
    ]),
    row(OptionalValue, "-fopenmp", &[Macros("_OPENMP=201511 _REENTRANT")]),
    row(Nothing, "-pthread", &[Macros("_REENTRANT")]),
    row(Nothing, "-fPIC", &[Macros("__PIC__=2 __pic__=2"), NO_PIE]),
    row(Nothing, "-fpic", &[Macros("__PIC__ __pic__"), NO_PIE]),
    row(Nothing, "-fPIE", &[Macros("__PIC__=2 __pic__=2 __PIE__=2 __pie__=2")]),
    row(Nothing, "-fpie", &[Macros("__PIC__ __pic__ __PIE__ __pie__")]),
    row(Nothing, "-fno-pic -fno-PIC -fno-pie -fno-PIE", &[Macros("!__PIC__ !__pic__"), NO_PIE]),
    row(Nothing, "-fexceptions", &[Macros("__EXCEPTIONS __cpp_exceptions=199711L")]),
    row(Nothing, "-fno-exceptions", &[Macros("!__EXCEPTIONS !__cpp_exceptions")]),
    row(Nothing, "-frtti", &[Macros("__GXX_RTTI __cpp_rtti=199711L")]),
    row(Nothing, "-fno-rtti", &[Macros("!__GXX_RTTI !__cpp_rtti")]),
    row(Nothing, "-ffast-math", &[FAST_MATH]),
    row(Nothing, "-fno-fast-math", &[Macros("!__FAST_MATH__ __FINITE_MATH_ONLY__=0")]),
    row(Nothing, "-ffinite-math-only", &[Macros("__FINITE_MATH_ONLY__")]),
    row(Nothing, "-fno-finite-math-only", &[Macros("!__FAST_MATH__ __FINITE_MATH_ONLY__=0")]),
    row(Nothing, "-fno-math-errno", &[Macros("__NO_MATH_ERRNO__")]),
    row(Nothing, "-ffreestanding", &[Macros("__STDC_HOSTED__=0")]),
    row(Value, "-fsanitize", &[
        When("address", &[Macros("__SANITIZE_ADDRESS__")]),
        When("thread", &[Macros("__SANITIZE_THREAD__")]),
    ]),
    row(Nothing, "-msse3", &[Macros("__SSE3__")]),
    row(Nothing, "-mssse3", &[SSSE3]),
    row(Nothing, "-msse4.1", &[SSSE3, Macros("__SSE4_1__")]),
    row(Nothing, "-msse4 -msse4.2", &[SSSE3, SSE4_2]),
    row(Nothing, "-mavx", &[SSSE3, SSE4_2, AVX]),
    row(Nothing, "-mavx2", &[SSSE3, SSE4_2, AVX, Macros("__AVX2__")]),
    row(Nothing, "-mfma", &[SSSE3, SSE4_2, AVX, Macros("__FMA__")]),
    row(Nothing, "-mf16c", &[SSSE3, SSE4_2, AVX, Macros("__F16C__")]),
    row(Nothing, "-mavx512f", &[SSSE3, SSE4_2, AVX, AVX512]),
    row(Nothing, "-mavx512bw", &[SSSE3, SSE4_2, AVX, AVX512, Macros("__AVX512BW__")]),
    row(Nothing, "-mavx512dq", &[SSSE3, SSE4_2, AVX, AVX512, Macros("__AVX512DQ__")]),
    row(Nothing, "-mavx512vl", &[SSSE3, SSE4_2, AVX, AVX512, Macros("__AVX512VL__")]),
    row(Nothing, "-mbmi2", &[Macros("__BMI2__")]),
    row(Nothing, "-mpopcnt", &[Macros("__POPCNT__")]),

    // Types
    row(Nothing, "-funsigned-char -fno-signed-char", &[Macros("__CHAR_UNSIGNED__"), Unmodelled]),
    row(OptionalValue, "-m32 -mx32 -fshort-wchar -fshort-enums -fpack-struct", &[Unmodelled]),

    // These concern linking, files, messages and host code.
    row(Rest, "-W -g -l -L -B -fdiagnostics- -fno-diagnostics- -fprofile- -fstack-protector
               -fsanitize- -fno-sanitize -static -save-temps", &[]),
    row(Value, "-o -MF -MT -MQ -Xlinker -Xassembler -z -u --param", &[]),
    row(OptionalValue, "
        -march -mcpu -mtune -mcmodel -mfpmath -flto -fvisibility -fmessage-length -fmax-errors
        -ftemplate-depth -ftemplate-backtrace-limit -fconstexpr-depth -fconstexpr-ops-limit
        -fdebug-prefix-map -ffile-prefix-map -fmacro-prefix-map -ffp-contract -fcf-protection
        -fuse-ld -frandom-seed -fabi-version -ftls-model -falign-functions -falign-loops
        -finput-charset -fexec-charset -ftrivial-auto-var-init -fdeps-format -fdeps-file
        -fdeps-target -fmodule-mapper
    ", &[]),
    row(Nothing, "
        -c -S -E -M -MM -MD -MMD -MP -MG -P -H -v -w -s -pg -pipe -shared -rdynamic -pie -no-pie
        -pedantic -pedantic-errors --coverage -nostdlib -nostdinc -nostdinc++ -m64 -msse -msse2
        -mno-omit-leaf-frame-pointer -fsyntax-only -fpermissive -fsigned-char -fopenmp-simd
        -fno-openmp -fno-lto -ffat-lto-objects -fno-fat-lto-objects -fcommon -fno-common
        -fstrict-aliasing -fno-strict-aliasing -fstrict-overflow -fno-strict-overflow -fwrapv
        -fomit-frame-pointer -fno-omit-frame-pointer -ffunction-sections -fdata-sections
        -funroll-loops -fno-unroll-loops -ftree-vectorize -fno-tree-vectorize -finline-functions
        -fno-inline -fno-inline-functions -fno-builtin -fno-plt -fno-semantic-interposition
        -fvisibility-inlines-hidden -fno-stack-protector -fstack-clash-protection -funwind-tables
        -fasynchronous-unwind-tables -fno-asynchronous-unwind-tables -fno-threadsafe-statics
        -fno-trapping-math -fno-signed-zeros -fassociative-math -freciprocal-math -frounding-math
        -funsafe-math-optimizations -fno-unsafe-math-optimizations -fmath-errno -fcx-limited-range
        -fsized-deallocation -faligned-new -fno-delete-null-pointer-checks -ftest-coverage
        -fno-canonical-system-headers -fno-gnu-unique -fmerge-all-constants -fmodules-ts
        -fno-optimize-sibling-calls
    ", &[]),
]);

/// A slash starts an option only behind `-Xcompiler`: elsewhere it starts a path.
#[rustfmt::skip]
pub(super) static MSVC: Table = Table::new(&[
    row(JoinedValue, "/D", &[Define]),
    row(JoinedValue, "/U", &[Undefine]),
    row(JoinedValue, "/I", &[IncludeDir]),
    row(JoinedValue, "/external:I -external:I", &[SystemDir]),
    row(JoinedValue, "/FI -FI", &[ForcedInclude]),
    row(Rest, "/openmp -openmp", &[Macros("_OPENMP=200203")]),
    row(Nothing, "/J -J", &[Macros("_CHAR_UNSIGNED"), Unmodelled]),
    row(Rest, "/ -EH -F -MD -MT -Z -RTC -wd -bigobj -utf-8 -permissive -external: -std:", &[]),
]);
