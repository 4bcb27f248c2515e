//! The C interface, with no NVRTC and no assembler. The oracle compares it with the real one.

use std::ptr::{null, null_mut};

use super::*;

const KERNEL: &str = "template <class T> __global__ void k(T *p) { *p = VALUE; }";

struct Compiled(Handle, c_int);

fn compile(source: &str, headers: &[(&str, &str)], names: &[&str], options: &[&str]) -> Compiled {
    let owned =
        |texts: Vec<&str>| Vec::from_iter(texts.into_iter().map(|it| CString::new(it).unwrap()));
    let (include_names, headers): (Vec<_>, Vec<_>) = headers.iter().copied().unzip();
    let lists = [
        vec![source],
        headers,
        include_names,
        names.into(),
        options.into(),
    ]
    .map(owned);
    let [source, headers, include_names, names, options] =
        lists.each_ref().map(|it| real::pointers(it));
    let (mut handle, count) = (null_mut(), headers.len() as c_int);
    unsafe {
        let (headers, include_names) = (headers.as_ptr(), include_names.as_ptr());
        nvrtcCreateProgram(
            &mut handle,
            source[0],
            c"p.cu".as_ptr(),
            count,
            headers,
            include_names,
        );
        for name in names {
            assert_eq!(nvrtcAddNameExpression(handle, name), 0);
        }
        Compiled(
            handle,
            nvrtcCompileProgram(handle, options.len() as c_int, options.as_ptr()),
        )
    }
}

impl Compiled {
    fn text(&self, part: Part) -> String {
        let program = unsafe { locked(self.0) }.unwrap();
        let text = CStr::from_bytes_with_nul(program.part(part).unwrap());
        text.unwrap().to_str().unwrap().into()
    }

    fn ptx(&self) -> String {
        assert_eq!(self.1, 0, "{}", self.text(Part::Log));
        self.text(Part::Ptx)
    }

    fn lowered(&self, expression: &CStr) -> Result<&str, c_int> {
        let mut name = null();
        match unsafe { nvrtcGetLoweredName(self.0, expression.as_ptr(), &mut name) } {
            0 => Ok(unsafe { CStr::from_ptr(name) }.to_str().unwrap()),
            code => Err(code),
        }
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        assert_eq!(unsafe { nvrtcDestroyProgram(&mut self.0) }, 0);
    }
}

#[test]
fn name_expressions_instantiate_and_name() {
    let source = format!("{KERNEL} namespace n {{ static __device__ const int table[] = {{1}}; }}");
    let compiled = compile(&source, &[], &["k<int>", "&n::table"], &["-DVALUE=1"]);
    let ptx = compiled.ptx();
    assert_eq!(compiled.lowered(c"k<int>"), Ok("_Z1kIiEvPT_"));
    assert!(
        ptx.contains(".entry _Z1kIiEvPT_(") && !ptx.contains("__wl_name"),
        "{ptx}"
    );
    assert!(
        ptx.contains(compiled.lowered(c"&n::table").unwrap()),
        "{ptx}"
    );
    assert_eq!(compiled.lowered(c"k<char>"), Err(10));
    assert_eq!(
        unsafe { nvrtcAddNameExpression(compiled.0, c"k<char>".as_ptr()) },
        8
    );
    for wrong in ["absent", "1", "&n::table[1]"] {
        let compiled = compile(&source, &[], &[wrong], &["-DVALUE=1"]);
        assert_eq!((compiled.1, compiled.lowered(c"1")), (6, Err(9)), "{wrong}");
    }
}

#[test]
fn the_dialect_has_nothing_of_the_host() {
    let source = "#if !defined(__CUDACC_RTC__) || defined(__NVCC__) || defined(__GNUC__) \\
                     || defined(INT_MAX) || __has_include(<stdio.h>)
                  #error
                  #endif
                  constexpr double M_PI = 3;
                  typedef long long int64_t;
                  namespace std { template <class T> struct is_same { static const int value = 2; }; }
                  __global__ void k(int64_t *p, size_t n) { long long *q = p; q[n] = M_PI * std::is_same<int>::value; }";
    assert!(compile(source, &[], &[], &[]).ptx().contains(", 6;"));
    let log = compile("\n#include <stdint.h>", &[], &[], &[]).text(Part::Log);
    assert!(
        log.starts_with("p.cu(2): error: could not open source file \"stdint.h\""),
        "{log}"
    );
}

#[test]
fn host_functions_are_refused() {
    let code = |source, options| compile(source, &[], &[], options).1;
    for source in [
        "int f();",
        "template <class T> constexpr int f() { return 1; } __device__ int x = f<int>();",
        "struct S { int f() { return 1; } }; __device__ S s;",
    ] {
        assert_eq!(
            (code(source, &[]), code(source, &["-default-device"])),
            (6, 0),
            "{source}"
        );
    }
    assert_eq!(code("__host__ int f();", &["-default-device"]), 6);
    let allowed = "__device__ int f(); int f() { return 1; }
        struct S { S() = default; S(int) = delete; __device__ int g(); }; int S::g() { return 1; }
        template <class T> __device__ int h(); template <> int h<int>() { return 1; }
        template <class T> struct Box { T value; }; template <class T> Box(T) -> Box<T>;
        extern \"C\" int printf(const char *, ...);";
    assert_eq!(code(allowed, &[]), 0);
}

#[test]
fn the_log_has_nvrtcs_form() {
    let header = (
        "lib/dot.h",
        "__device__ int dot(int a) {\n  return __reduce_add_sync(~0u, a);\n}",
    );
    let compiled = compile("#include <lib/dot.h>", &[header], &[], &[]);
    let log = compiled.text(Part::Log);
    assert_eq!(compiled.1, 6);
    assert!(
        log.starts_with("lib/dot.h(2): error: `__reduce_add_sync"),
        "{log}"
    );
    assert!(
        log.ends_with("1 error detected in the compilation of \"p.cu\".\n"),
        "{log}"
    );
}

#[test]
fn an_option_that_cannot_be_honoured_is_an_error() {
    for option in [
        "-dlto",
        "--optix-ir",
        "-O3",
        "-arch=sm_52",
        "-arch=sm_7",
        "-arch=gfx942",
        "-arch=all",
        "k.cu",
    ] {
        let compiled = compile("", &[], &[], &[option]);
        assert_eq!(compiled.1, 5, "{option}");
        assert!(compiled.text(Part::Log).contains("error"), "{option}");
    }
    compile("", &[], &[], &["--pch", "-minimal", "-I ."]).ptx();
}

#[test]
fn without_an_assembler_the_log_says_what_to_do() {
    let mut size = 1;
    let compiled = compile("", &[], &[], &["-arch=sm_80"]);
    assert!(compiled.ptx().contains(".target sm_80"));
    assert!(
        compiled
            .text(Part::Log)
            .contains("pip install nvidia-nvjitlink")
    );
    assert_eq!(unsafe { nvrtcGetCUBINSize(compiled.0, &mut size) }, 7);
    let compiled = compile("", &[], &[], &["-arch=compute_80"]);
    assert_eq!(
        (unsafe { nvrtcGetCUBINSize(compiled.0, &mut size) }, size),
        (0, 0)
    );
}

#[test]
fn headers_are_seen_to_change_and_to_appear() {
    let folder = tempfile::tempdir().unwrap();
    let [near, far] = ["near", "far"].map(|it| folder.path().join(it));
    let options = [&near, &far].map(|it| format!("-I{}", it.display()));
    let options = options.each_ref().map(String::as_str);
    let source = format!("#include <value.h>\n{KERNEL}");
    for (value, folder) in [(101, &far), (102, &far), (103, &near)] {
        std::fs::create_dir_all(folder).unwrap();
        std::fs::write(folder.join("value.h"), format!("#define VALUE {value}")).unwrap();
        let ptx = compile(&source, &[], &["k<int>"], &options).ptx();
        assert!(ptx.contains(&value.to_string()), "{value}");
    }
    for value in ["104", "105"] {
        let header = format!("#define VALUE {value}");
        let compiled = compile(&source, &[("value.h", &header)], &["k<int>"], &options);
        assert!(compiled.ptx().contains(value));
    }
}

#[test]
fn a_header_from_memory_may_have_any_path() {
    for name in ["./value.h", "/usr/value.h", "a/../value.h"] {
        let source = format!("#include \"{name}\"\n{KERNEL}");
        let compiled = compile(&source, &[(name, "#define VALUE 106")], &["k<int>"], &[]);
        assert!(compiled.ptx().contains("106"), "{name}");
    }
}

/// Under test the symbol table is renewed every few programs, while other threads compile.
#[test]
fn threads_and_renewals_change_no_output() {
    let program = |name: &str| {
        let source = format!(
            "#include <cuda_fp16.h>
             extern \"C\" __global__ void {name}(half *{name}_data) {{
                 {name}_data[threadIdx.x] = hexp(__float2half(sinf({name}_data[0])));
             }}"
        );
        compile(&source, &[], &[], &[])
            .ptx()
            .replace(name, "kernel")
    };
    let expected = program("first");
    std::thread::scope(|scope| {
        for thread in 0..3 {
            let expected = &expected;
            scope.spawn(move || {
                for round in 0..12 {
                    assert_eq!(&program(&format!("name{thread}x{round}")), expected);
                }
            });
        }
    });
}

#[test]
fn only_what_gives_no_code_is_left_unread() {
    let source = "template <int N> __global__ void work(int *p) { *p = N; }
                  static void instantiate() { (void)&work<4>; }
                  inline __device__ int unused() { return absent; }
                  struct Used { __device__ int get() { return VALUE; } };
                  extern \"C\" __global__ void k(int *p) { *p = Used().get(); }";
    let ptx = compile(source, &[], &[], &["-default-device", "-DVALUE=1"]).ptx();
    assert!(ptx.contains(".entry _Z4workILi4EEvPi("), "{ptx}");
    assert_eq!(compile(source, &[], &[], &["-default-device"]).1, 6);
}

#[test]
fn a_callback_cancels() {
    unsafe extern "C" fn cancel(_: *mut c_void, _: *mut c_void) -> c_int {
        1
    }
    let compiled = compile("", &[], &[], &[]);
    unsafe {
        assert_eq!(
            nvrtcSetFlowCallback(compiled.0, Some(cancel), null_mut()),
            0
        );
        assert_eq!(nvrtcCompileProgram(compiled.0, 0, null()), 16);
    }
}
