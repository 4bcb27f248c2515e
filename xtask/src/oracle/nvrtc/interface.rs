//! Return codes, options and macros.

use std::ffi::{CStr, c_int};

use anyhow::{Result, ensure};
use regex::Regex;
use warplens_driver::CompilerKind;
use warplens_driver::options::Dialect;
use warplens_driver::rtc::Program;

use crate::tools::{Cuda, Nvrtc};

const PARTS: [&str; 6] = ["ProgramLog", "PTX", "CUBIN", "LTOIR", "OptiXIR", "TileIR"];

/// Each is one call's options, separated by `|`.
#[rustfmt::skip]
const OPTIONS: &[&str] = &[
    "-arch|sm_80", " --gpu-architecture=compute_90a ", "-arch=sm_52", "-arch=sm_999", "-D A", "-D|A", "-I=x",
    "-std=c++20", "-std=c++98", "-dopt|on|-G", "-Xptxas|-v|-arch=sm_80", "-Xptxas=--no-such|-arch=sm_80",
    "-maxrregcount=32|-arch=sm_80", "-maxrregcount=x", "-rdc=true|-arch=sm_80", "-lineinfo|-arch=sm_80",
    "-Ofc=max|-arch=sm_80", "-include|absent.h", "-O3", "--extended-lambda", "k.cu", "", "--minimal", "-w",
];

/// Whether each is defined must not differ, under any of [`MACRO_OPTIONS`].
const MACROS: &str = "__CUDACC__ __CUDACC_RTC__ __NVCC__ __GNUC__ __linux__ __x86_64__ __LP64__ \
    __CUDACC_RDC__ __CUDACC_DEBUG__ __CUDACC_RTC_INT128__ __CUDACC_RTC_MINIMAL__ CUDART_VERSION \
    CUDA_VERSION __CUDACC_VER_MAJOR__ __CUDA_ARCH_LIST__ __CUDACC_EXTENDED_LAMBDA__ __CUDA_FTZ \
    __CUDACC_RELAXED_CONSTEXPR__ __NV_BUILTIN_MOVE_FORWARD NULL assert offsetof M_PI INFINITY NAN \
    INT_MAX FLT_MAX CHAR_BIT EOF";
const MACRO_OPTIONS: [&str; 5] = ["-w", "-G", "-dc", "-minimal", "-device-int128"];

pub fn problems(ours: &Nvrtc, real: &Nvrtc) -> Result<Vec<String>> {
    let (found, expected) = (transcript(ours)?, transcript(real)?);
    let differing = found.iter().zip(&expected).filter(|(a, b)| a != b);
    let mut problems: Vec<_> = differing
        .map(|(a, b)| format!("{a}, but NVRTC: {b}"))
        .collect();
    let header = std::fs::read_to_string(Cuda::V13.includes()?[0].join("nvrtc.h"))?;
    let spelling = Regex::new(r"(?: - |\()\\c (--?\w[\w-]*)")?;
    let documented: Vec<_> = spelling.captures_iter(&header).collect();
    ensure!(documented.len() > 100, "nvrtc.h was not understood");
    let dialect = Dialect::of(Some(CompilerKind::Nvrtc));
    let missing = documented.iter().filter(|it| !dialect.names(&it[1]));
    problems.extend(missing.map(|it| format!("no row for NVRTC's {}", &it[1])));
    Ok(problems)
}

/// One line for each observation.
fn transcript(library: &Nvrtc) -> Result<Vec<String>> {
    let mut script = Script {
        library,
        lines: Vec::new(),
    };
    script.without_a_program()?;
    script.states()?;
    let compile = |source: &str, options: &str, names: &[&str]| {
        let program = Program {
            name: "p.cu".into(),
            source: source.into(),
            headers: vec![
                ("a/b.h".into(), "#include \"c.h\"".into()),
                ("c.h".into(), "#define C".into()),
            ],
            name_expressions: names.iter().map(|&it| it.into()).collect(),
        };
        library.compile(
            &program,
            &Vec::from_iter(options.split('|').map(String::from)),
        )
    };
    let mut lines = script.lines;
    for options in OPTIONS {
        let compiled = compile("__global__ void k() {}", options, &[])?;
        let is_elf = compiled.cubin.starts_with(b"\x7fELF");
        lines.push(format!(
            "`{options}` gives {}, with CUBIN: {is_elf}",
            compiled.code
        ));
    }
    let entities =
        "#include <a/b.h>\n#define M k<float>\n template <class T> __global__ void k() {}
        static __global__ void s() {} __device__ void d() {} __device__ int v, list[3];
        static __device__ const int w = 1; namespace n { template <class T> __constant__ T t; }";
    for name in [
        "k<int>",
        "&k<char>",
        "M",
        "s",
        "d",
        "&v",
        "v",
        "&w",
        "list",
        "&list[1]",
        "&n::t<int>",
        "1",
        "x",
    ] {
        let compiled = compile(entities, "-w", &[name])?;
        let is_there = compiled
            .lowered_names
            .iter()
            .all(|it| compiled.ptx.contains(it));
        lines.push(format!(
            "`{name}` gives {} and {:?}: {is_there}",
            compiled.code, compiled.lowered_names
        ));
    }
    let probe = |name| format!("#ifdef {name}\n__global__ void has_{name}_() {{}}\n#endif\n");
    let probes: String = MACROS.split_whitespace().map(probe).collect();
    for option in MACRO_OPTIONS {
        let ptx = compile(&probes, option, &[])?.ptx;
        let line = |name| {
            format!(
                "with {option}, {name}: {}",
                ptx.contains(&format!("has_{name}_"))
            )
        };
        lines.extend(MACROS.split_whitespace().map(line));
    }
    Ok(lines)
}

struct Script<'a> {
    library: &'a Nvrtc,
    lines: Vec<String>,
}

fn address(text: &'static CStr) -> usize {
    text.as_ptr() as usize
}

impl Script<'_> {
    fn note(&mut self, state: &str, name: &str, arguments: &[usize]) -> Result<()> {
        // SAFETY: every pointer below is null, or to what nvrtc.h asks for.
        let code = unsafe { self.library.call(name, arguments) }? as c_int;
        let shape = Vec::from_iter(arguments.iter().map(|&it| u8::from(it != 0)));
        self.lines
            .push(format!("{state}: nvrtc{name}{shape:?} gives {code}"));
        Ok(())
    }

    fn without_a_program(&mut self) -> Result<()> {
        for code in -1..21_isize {
            // SAFETY: it gives a string for every number.
            let name =
                unsafe { CStr::from_ptr(self.library.call("GetErrorString", &[code as _])? as _) };
            self.lines.push(format!("{code} is {name:?}"));
        }
        for name in [
            "Version",
            "GetNumSupportedArchs",
            "GetSupportedArchs",
            "GetPCHHeapSize",
        ] {
            let mut values = [0_u32; 64];
            let start = values.as_mut_ptr() as usize;
            self.note("always", name, &[])?;
            self.note("always", name, &[start, start + 4])?;
            self.lines.push(format!("nvrtc{name} writes {values:?}"));
        }
        let (mut handle, empty) = (0_usize, address(c""));
        let (place, list, nulls) = (&raw mut handle as usize, &[empty], &[0_usize]);
        let (list, nulls) = (list.as_ptr() as usize, nulls.as_ptr() as usize);
        self.note("always", "DestroyProgram", &[0])?;
        self.note("always", "DestroyProgram", &[place])?;
        for arguments in [
            [0, empty, empty, 0, 0, 0],
            [place, 0, empty, 0, 0, 0],
            [place, empty, empty, usize::MAX, 0, 0],
            [place, empty, empty, 1, list, 0],
            [place, empty, empty, 1, 0, list],
            [place, empty, empty, 1, nulls, list],
            [place, empty, 0, 0, 0, 0],
        ] {
            self.note("always", "CreateProgram", &arguments)?;
        }
        for (count, options) in [(usize::MAX, 0), (1, 0), (1, nulls), (0, 0)] {
            self.note("always", "CompileProgram", &[handle, count, options])?;
        }
        self.note("always", "DestroyProgram", &[place])?;
        self.note("destroyed", "CompileProgram", &[handle])?;
        self.questions("destroyed", handle)
    }

    fn states(&mut self) -> Result<()> {
        let kernel = c"template <class T> __global__ void k() {}";
        for (state, source, option) in [
            ("new", kernel, None),
            ("compiled", kernel, Some(c"-arch=compute_80")),
            ("assembled", kernel, Some(c"-arch=sm_80")),
            ("bad source", c"__global__ void k() { x; }", Some(c"-w")),
            ("bad option", kernel, Some(c"-x")),
        ] {
            let mut handle = 0_usize;
            let place = &raw mut handle as usize;
            self.note(state, "CreateProgram", &[place, address(source)])?;
            self.note(state, "AddNameExpression", &[handle, address(c"k<int>")])?;
            if let Some(option) = option.map(address) {
                self.note(
                    state,
                    "CompileProgram",
                    &[handle, 1, &raw const option as _],
                )?;
            }
            self.questions(state, handle)?;
            self.note(state, "DestroyProgram", &[place])?;
        }
        Ok(())
    }

    fn questions(&mut self, state: &str, handle: usize) -> Result<()> {
        let mut value = 0_usize;
        let place = &raw mut value as usize;
        for part in PARTS {
            self.note(state, &format!("Get{part}"), &[handle, 0])?;
            self.note(state, &format!("Get{part}Size"), &[handle, 0])?;
            self.note(state, &format!("Get{part}Size"), &[handle, place])?;
            self.lines.push(format!(
                "{state}: the size of {part} is {} or more",
                value.min(2)
            ));
        }
        let (added, other) = (address(c"k<int>"), address(c"k<char>"));
        for (expression, place) in [(added, place), (other, place), (0, place), (added, 0)] {
            self.note(state, "GetLoweredName", &[handle, expression, place])?;
        }
        self.note(state, "GetPCHCreateStatus", &[handle])?;
        self.note(state, "GetPCHHeapSizeRequired", &[handle, place])?;
        self.note(state, "SetFlowCallback", &[handle, 0, 0])?;
        self.note(state, "AddNameExpression", &[handle, 0])?;
        self.note(state, "AddNameExpression", &[handle, other])
    }
}
