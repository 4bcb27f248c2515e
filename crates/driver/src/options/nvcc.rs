//! nvcc's options. `cargo xtask oracle options` holds them against `--help` and `--dryrun`.

use super::shared::*;
use super::table::Effect::*;
use super::table::Takes::*;
use super::table::{Effect, Table, row};

const SOURCE_IN_PTX: Effect = Set(|it| &mut it.interleave_source);
const TILE: Effect =
    Macros("__CUDACC_TILE__ __NV_TL__=__tile__ __NV_TL_BUILTIN__=__tile_builtin__");

#[rustfmt::skip]
pub(super) static TABLE: Table = Table::extending(NVIDIA, &[
    // The source
    row(JoinedValue, "--system-include -isystem", &[SystemDir]),
    row(Value, "--std -std", &[Standard]),
    row(JoinedValue, "--x -x", &[Language]),
    row(Value, "--options-file -optf", &[OptionsFile]),

    // The language
    row(Nothing, "--expt-relaxed-constexpr -expt-relaxed-constexpr",
        &[Set(|it| &mut it.relaxed_constexpr)]),
    row(Nothing, "--extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda",
        &[Set(|it| &mut it.extended_lambda)]),
    row(Value, "--default-stream -default-stream", &[
        OneOf("legacy null per-thread"),
        When("per-thread", &[Macros("CUDA_API_PER_THREAD_DEFAULT_STREAM")]),
    ]),
    row(Nothing, "--extensible-whole-program -ewp", &[Macros("__CUDACC_EWP__")]),
    row(Nothing, "--allow-unsupported-compiler -allow-unsupported-compiler",
        &[Macros("__NV_NO_HOST_COMPILER_CHECK")]),
    row(Nothing, "--safety-compatibility -safety-compat", &[Macros("__NV_LEGACY_LAUNCH")]),
    row(Nothing, "--no-host-device-initializer-list -nohdinitlist
                  --no-host-device-move-forward -nohdmoveforward", &[Unmodelled]),
    row(Nothing, "--enable-tile -enable-tile", &[TILE, Unmodelled]),
    row(Nothing, "--simt-only -simt-only", &[TILE]),
    row(Nothing, "--tile-only -tile-only --tilebc -tilebc --tilecubin -tilecubin
                  --tilefatbin -tilefatbin", &[TILE, Unjudged]),
    row(Value, "--tile-preview -tile-preview", &[TILE, Unmodelled]),
    row(Number, "--machine -m", &[When("32", &[Unmodelled])]),

    // The host compiler
    row(Value, "--compiler-bindir -ccbin", &[HostCompiler]),
    row(Value, "--compiler-options -Xcompiler", &[HostOptions]),
    row(Number, "--optimize -O", &[AsForHost("-O")]),
    row(Nothing, "--no-exceptions -noeh", &[AsForHost("-fno-exceptions")]),
    row(Value, "--stdlib -stdlib", &[AsForHost("-stdlib")]),

    // Targets and phases
    row(Value, "--gpu-architecture -arch", &[Arch]),
    row(Value, "--gpu-code -code", &[Code]),
    row(Value, "--generate-code -gencode", &[Gencode]),
    row(Nothing, "--cubin -cubin", &[NO_HOST_PASS, OneImage]),
    row(Nothing, "--fatbin -fatbin --preprocess -E --ltoir -ltoir", &[NO_HOST_PASS]),
    row(Nothing, "--ptx -ptx --optix-ir -optix-ir", &[NO_HOST_PASS, OneImage, PtxOnly]),

    // What is kept
    row(Nothing, "--device-c -dc --device-link -dlink --dlink-time-opt -dlto --lto -lto
                  --relocatable-link -r", &[RELOCATABLE]),
    row(Nothing, "--device-debug -G", &[DEVICE_DEBUG]),
    row(Value, "--Ofast-compile -Ofc", &[OneOf("0 min mid max"), When("max", &[Unmodelled])]),
    row(Nothing, "--keep-device-functions -keep-device-functions", &[KEEP_FUNCTIONS]),
    row(Nothing, "--compile-as-tools-patch -astoolspatch", &[KEEP_FUNCTIONS, Untranslatable]),
    row(Value, "--entries -e", &[Unjudged]),
    row(Value, "--apply-controls -apply-controls", &[Unmodelled]),

    // Warnings
    row(Value, "--Werror -Werror", &[FATAL_WARNINGS]),

    // The translation
    row(Nothing, "--source-in-ptx -src-in-ptx", &[SOURCE_IN_PTX]),
    row(Value, "--maxrregcount -maxrregcount", &[AsForAssembler("--maxrregcount")]),
    row(Boolean, "--device-stack-protector -device-stack-protector",
        &[When("true", &[Untranslatable])]),
    row(Value, "--fdevice-sanitize -fdevice-sanitize", &[Untranslatable]),

    // These concern linking, files, messages and nvcc itself, or leave an optimiser more freedom.
    row(JoinedValue, "--library -l --library-path -L", &[]),
    row(Boolean, "
        --static-global-template-stub -static-global-template-stub
        --device-entity-has-hidden-visibility -device-entity-has-hidden-visibility
        --brief-diagnostics -brief-diag
    ", &[]),
    row(Number, "--threads -t", &[]),
    row(Value, "
        --output-file -o --output-directory -odir --dependency-output -MF
        --dependency-target-name -MT --archiver-binary -arbin --cudart -cudart
        --cudadevrt -cudadevrt --libdevice-directory -ldir --target-directory -target-dir
        --optimization-info -opt-info --ftemplate-backtrace-limit -ftemplate-backtrace-limit
        --ftemplate-depth -ftemplate-depth --linker-options -Xlinker --archive-options -Xarchive
        --nvlink-options -Xnvlink --nvprune-options -Xnvprune --tileiras-options -Xtileiras
        --fatbin-options -Xfatbin --cudafe-options -Xcudafe --cicc-options -Xcicc
        --fmax-errors -fmax-errors --split-compile -split-compile
        --split-compile-extended -split-compile-extended --fdevice-time-trace -fdevice-time-trace
        --fdevice-time-trace-granularity -fdevice-time-trace-granularity --keep-dir -keep-dir
        --time -time --run-args -run-args --input-drive-prefix -idp --dependency-drive-prefix -ddp
        --drive-prefix -dp --qpp-config -qpp-config --diag-error -diag-error
        --diag-suppress -diag-suppress --diag-warn -diag-warn --host-linker-script -hls
        --jump-table-density -jtd --compress-mode -compress-mode --frandom-seed -frandom-seed
    ", &[]),
    row(Nothing, "
        --compile -c --cuda -cuda --link -link --lib -lib --run -run --shared -shared
        --generate-dependencies -M --generate-nonsystem-dependencies -MM
        --generate-dependencies-with-compile -MD
        --generate-nonsystem-dependencies-with-compile -MMD --generate-dependency-targets -MP
        --objdir-as-tempdir -objtemp --use-local-env -use-local-env
        --force-cl-env-setup -force-cl-env-setup --profile -pg --debug -g --m64 -m64
        --gen-opt-lto -gen-opt-lto --forward-unknown-opts -forward-unknown-opts
        --forward-unknown-to-host-compiler -forward-unknown-to-host-compiler
        --forward-unknown-to-host-linker -forward-unknown-to-host-linker
        --forward-slash-prefix-opts -forward-slash-prefix-opts
        --dont-use-profile -noprof --dryrun -dryrun --verbose -v --verbose2 -v2
        --fdevice-syntax-only -fdevice-syntax-only --keep -keep --save-temps -save-temps
        --clean-targets -clean --no-align-double --no-device-link -nodlink
        --extra-device-vectorization -extra-device-vectorization --prune -prune
        --restrict -restrict --Wreorder -Wreorder --Wconversion -Wconversion
        --Wdefault-stream-launch -Wdefault-stream-launch
        --Wmissing-launch-bounds -Wmissing-launch-bounds
        --Wext-lambda-captures-this -Wext-lambda-captures-this
        --Wno-deprecated-declarations -Wno-deprecated-declarations
        --Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets --resource-usage -res-usage
        --no-compress -no-compress --list-gpu-code -code-ls --list-gpu-arch -arch-ls
        --display-error-number -err-no --no-display-error-number -no-err-no
        --augment-host-linker-script -aug-hls --relocatable-ptx -reloc-ptx --concat -concat
        --jobserver -jobserver --skip-ptx-semantics-check -skip-ptx-semantics-check
        --host-relocatable-link --utf-8 -utf-8 --help -h --version -V
    ", &[]),
]);

/// Options and spellings that only warplens's own command line has.
#[rustfmt::skip]
pub(super) static RESPELT: Table = Table::new(&[
    row(Nothing, "--rtc", &[Rtc, NO_HOST_PASS]),
    row(Value, "--name-expression", &[NameExpression]),
    row(Value, "--isystem", &[SystemDir]),
    row(Boolean, "--rdc", &[RELOCATABLE]),
    row(Nothing, "--lineinfo", &[LINE_INFO]),
    row(Nothing, "--src-in-ptx", &[SOURCE_IN_PTX]),
    row(Nothing, "--use-fast-math", &[FAST_MATH]),
]);
