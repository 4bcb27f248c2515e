//! The libraries that are known by the names of their headers.
//!
//! A missing header of one of these defines what that library defines, and nothing of the user's.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Replaceable;

#[derive(PartialEq, Eq, Hash, Debug)]
pub struct KnownLibrary {
    /// As it reads after "a header of".
    pub name: &'static str,
    /// The part of the built-in headers that stands in for it.
    pub replaceable: Option<Replaceable>,
    /// How to supply it.
    pub remedy: &'static str,
    /// Each release of the toolkit has its own.
    pub is_of_toolkit: bool,
    /// Patterns, in which a `*` at either end stands for any text.
    headers: &'static str,
    macros: &'static str,
    /// Its namespaces, and the prefixes of its other names.
    names: &'static str,
}

impl KnownLibrary {
    /// How to supply any header.
    pub const BY_OPTION: &str = "add its folder with `-I`, or to `includes` in warplens.toml";

    /// The library of the header that `#include <name>` means.
    pub fn of(name: &str) -> Option<&'static KnownLibrary> {
        let name = match name.strip_prefix("cuda/") {
            // libcu++'s headers have no extension, unlike those in a project's own `cuda` folder.
            Some(rest) if !rest.contains('.') => "cuda/std/",
            _ => name,
        };
        let by_pattern = || {
            INDEX
                .patterns
                .iter()
                .find(|it| fits(it.0, name))
                .map(|it| it.1)
        };
        INDEX.names.get(name).copied().or_else(by_pattern)
    }

    /// Whether one of its headers may define a macro.
    pub fn may_define(&self, name: &str) -> bool {
        matches(self.macros, name)
    }

    /// Whether a name looks like one of its own.
    pub fn may_declare(&self, name: &str) -> bool {
        matches(self.names, name) || self.may_define(name)
    }

    /// The library whose real headers may define a macro without any further `#include`.
    pub(crate) fn with_subset_lacking(name: &str) -> Option<&'static KnownLibrary> {
        let header = UNDEFINED_BY_SUBSETS
            .iter()
            .find(|row| matches(row.1, name))?
            .0;
        KnownLibrary::of(header)
    }

    const fn declaring(self, names: &'static str) -> KnownLibrary {
        KnownLibrary { names, ..self }
    }
}

/// A large unit asks about thousands of headers.
#[derive(Default)]
struct Index {
    names: FxHashMap<&'static str, &'static KnownLibrary>,
    patterns: Vec<(&'static str, &'static KnownLibrary)>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    for library in LIBRARIES {
        for header in library.headers.split_ascii_whitespace() {
            match header.starts_with('*') || header.ends_with('*') {
                true => index.patterns.push((header, library)),
                false => _ = index.names.insert(header, library),
            }
        }
    }
    index
});

pub(crate) fn matches(patterns: &str, name: &str) -> bool {
    patterns.split_ascii_whitespace().any(|it| fits(it, name))
}

fn fits(pattern: &str, name: &str) -> bool {
    match (pattern.strip_suffix('*'), pattern.strip_prefix('*')) {
        (Some(start), _) => name.starts_with(start),
        (_, Some(end)) => name.ends_with(end),
        _ => name == pattern,
    }
}

const fn library(name: &'static str, headers: &'static str, macros: &'static str) -> KnownLibrary {
    KnownLibrary {
        name,
        replaceable: None,
        is_of_toolkit: false,
        remedy: KnownLibrary::BY_OPTION,
        headers,
        macros,
        names: "",
    }
}

const fn of_system(
    name: &'static str,
    headers: &'static str,
    macros: &'static str,
) -> KnownLibrary {
    KnownLibrary {
        replaceable: Some(Replaceable::Standard),
        remedy: "install g++, or name the folder of its headers with `--isystem`",
        ..library(name, headers, macros)
    }
}

const fn of_toolkit(
    name: &'static str,
    headers: &'static str,
    macros: &'static str,
) -> KnownLibrary {
    KnownLibrary {
        remedy: "set CUDA_HOME to a toolkit of this release, or add the header's folder with `-I`",
        is_of_toolkit: true,
        ..library(name, headers, macros)
    }
}

/// For a header of each library, the macros that its subset lacks and its real headers all bring.
const UNDEFINED_BY_SUBSETS: [(&str, &str); 3] = [
    ("version", "__cpp_lib_* _GLIBCXX* __GLIBCXX__"),
    (
        "features.h",
        "__GLIBC* __USE_* __WORDSIZE __BYTE_ORDER __LITTLE_ENDIAN __BIG_ENDIAN BYTE_ORDER LITTLE_ENDIAN BIG_ENDIAN",
    ),
    (
        "nv/target",
        "_CCCL_* _CUDA_STD_* _LIBCUDACXX_* __cccl_* _NV_*",
    ),
];

static LIBRARIES: &[KnownLibrary] = &[
    of_system(
        "the C++ library",
        "algorithm any array atomic barrier bit bitset cassert ccomplex cctype cerrno cfenv cfloat \
         charconv chrono cinttypes ciso646 climits clocale cmath codecvt compare complex concepts \
         condition_variable coroutine csetjmp csignal cstdalign cstdarg cstdbool cstddef cstdint \
         cstdio cstdlib cstring ctgmath ctime cuchar cwchar cwctype deque exception execution \
         expected filesystem flat_map flat_set format forward_list fstream functional future \
         generator initializer_list iomanip ios iosfwd iostream istream iterator latch limits list \
         locale map mdspan memory memory_resource mutex new numbers numeric optional ostream print \
         queue random ranges ratio regex scoped_allocator semaphore set shared_mutex \
         source_location span spanstream sstream stack stacktrace stdexcept stdfloat stop_token \
         streambuf string string_view strstream syncstream system_error thread tuple type_traits \
         typeindex typeinfo unordered_map unordered_set utility valarray variant vector version \
         cxxabi.h bits/c++config.h bits/stdc++.h",
        "__cpp_lib_* _GLIBCXX* __GLIBCXX__ ATOMIC_*",
    ).declaring("std"),
    of_system(
        "the C library",
        "assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h limits.h locale.h \
         math.h setjmp.h signal.h stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h \
         stdio.h stdlib.h stdnoreturn.h string.h tgmath.h threads.h time.h uchar.h wchar.h \
         wctype.h alloca.h byteswap.h endian.h err.h error.h execinfo.h features.h getopt.h \
         malloc.h memory.h",
        "__GLIBC* __GNU_LIBRARY__ __USE_* __WORDSIZE __BYTE_ORDER __LITTLE_ENDIAN __BIG_ENDIAN \
         __FLOAT_WORD_ORDER BYTE_ORDER LITTLE_ENDIAN BIG_ENDIAN _POSIX_* _XOPEN_* _DEFAULT_SOURCE \
         PATH_MAX",
    ),
    of_system(
        "POSIX",
        "aio.h cpio.h dirent.h dlfcn.h elf.h fcntl.h fnmatch.h ftw.h glob.h grp.h iconv.h \
         ifaddrs.h langinfo.h libgen.h link.h mqueue.h netdb.h poll.h pthread.h pwd.h regex.h \
         sched.h semaphore.h spawn.h strings.h syscall.h sysexits.h syslog.h termios.h ucontext.h \
         unistd.h utime.h wordexp.h arpa/* asm/* linux/* net/* netinet/* sys/*",
        "_POSIX_* _XOPEN_* _SC_* O_* MAP_* MADV_* PROT_* SYS_* __NR_* CLOCK_* PTHREAD_* RTLD_* \
         SO_* SIG* CPU_SET* PATH_MAX",
    ).declaring("pthread_*"),
    of_system(
        "the host compiler",
        "*mmintrin.h x86intrin.h x86gprintrin.h intrin.h cpuid.h mm_malloc.h omp.h openacc.h quadmath.h unwind.h arm_*",
        "_MM_*",
    ).declaring("_mm* __m64 __m128* __m256* __m512* omp_*"),
    KnownLibrary {
        replaceable: Some(Replaceable::Cccl),
        remedy: "run `pip install warplens[cccl]`, set CUDA_HOME, or add CCCL's folder with `-I`",
        ..library(
            "CCCL",
            "cub/* thrust/* cuda/std/* cuda/experimental/* cuda/__* nv/target nv/detail/* cccl/*",
            "CCCL_* _CCCL_* CUB_* THRUST_* _LIBCUDACXX_* __cccl_* _NV_* NV_TARGET_*",
        ).declaring("cub thrust cuda nv")
    },
    KnownLibrary {
        replaceable: Some(Replaceable::Curand),
        ..of_toolkit("cuRAND", "curand*", "CURAND_*").declaring("curand*")
    },
    of_toolkit("cuBLAS", "cublas* nvblas.h", "CUBLAS*").declaring("cublas*"),
    of_toolkit("cuFFT", "cufft* cudalibxt.h", "CUFFT_*").declaring("cufft*"),
    of_toolkit("cuSOLVER", "cusolver*", "CUSOLVER_*").declaring("cusolver*"),
    of_toolkit("cuSPARSE", "cusparse*", "CUSPARSE*").declaring("cusparse*"),
    of_toolkit("NVTX", "nvtx3/* nvToolsExt*", "NVTX*").declaring("nvtx*"),
    of_toolkit(
        "the CUDA toolkit",
        "cuda_profiler_api.h cudaProfiler* cuda_occupancy.h cuda_gl_interop.h cudaGL* cudaEGL* \
         cuda_egl_interop.h cuda_vdpau_interop.h cudaVDPAU* cuda_d3d* cudaD3D* cufile.h cupti* \
         npp* nvjpeg.h nvJitLink.h nvFatbin.h nvml.h nvPTXCompiler.h nvrtc.h nvvm.h",
        "CUPTI_* NPP_* NVJPEG_* NVML_* NVRTC_*",
    ).declaring("cupti* npp* Npp* nvjpeg* nvml* nvrtc*"),
    library("cuDNN", "cudnn*", "CUDNN_*").declaring("cudnn*"),
    library("cuTENSOR", "cutensor*", "CUTENSOR_*").declaring("cutensor*"),
    library("NCCL", "nccl.h", "NCCL_*").declaring("nccl*"),
    library("TensorRT", "NvInfer* NvOnnx*", "NV_TENSORRT_*").declaring("nvinfer1"),
    KnownLibrary {
        replaceable: Some(Replaceable::Hip),
        remedy: "set ROCM_PATH, or add ROCm's include folder with `-I`",
        ..library("HIP", "hip/*", "HIP_* __HIP_*").declaring("hip* __hip*")
    },
    library(
        "ROCm",
        "hipblas* hipfft* hiprand* hipsolver* hipsparse* rocblas* rocfft* rocrand* rocsolver* \
         rocsparse* roctracer/* rccl/* rocm-core/* rocm_smi/* miopen/* hsa/*",
        "HIPBLAS* hipblasVersion* HIPFFT_* HIPRAND_* HIPSPARSE* ROCBLAS_* ROCM_VERSION* NCCL_*",
    ).declaring("hipblas* hipfft* hiprand* hipsparse* roc* nccl*"),
    library(
        "Windows",
        "windows.h Windows.h windef.h winbase.h winsock.h winsock2.h ws2tcpip.h conio.h crtdbg.h \
         direct.h io.h process.h psapi.h tchar.h d3d* dxgi*",
        "WINAPI* WINVER _WIN32_WINNT",
    ),
    library(
        "MPI",
        "mpi.h mpi-ext.h",
        "MPI_* MPIX_* MPICH* OMPI_* OPEN_MPI",
    ),
    library(
        "OpenGL",
        "GL/* GLES* GLFW/* GLUT/* EGL/* OpenGL/* glad/*",
        "GL_* GLEW_* GLFW_* GLUT_* GLX_* EGL_*",
    ).declaring("gl* GL*"),
    library("Vulkan", "vulkan/*", "VK_*").declaring("vk* Vk*"),
    library("OpenCL", "CL/* OpenCL/*", "CL_*").declaring("cl_*"),
    library("X11", "X11/*", ""),
    library("OpenCV", "opencv2/*", "CV_* OPENCV_*").declaring("cv"),
    library(
        "Python",
        "Python.h frameobject.h structmember.h numpy/* pybind11/* nanobind/*",
        "PY_* Py_* NPY_* PYBIND11_* NB_*",
    ).declaring("Py* npy_* py pybind11 nb nanobind"),
    library(
        "PyTorch",
        "torch/* ATen/* c10/* caffe2/* THC/*",
        "TORCH_* AT_* ATEN_* C10_* CAFFE2_* PYBIND11_* PY_*",
    ).declaring("at c10 torch caffe2 scalar_t py pybind11"),
    library("GoogleTest", "gtest/* gmock/*", "GTEST_* TEST TEST_* TYPED_TEST* EXPECT_* ASSERT_* INSTANTIATE_*").declaring("testing"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_known_by_its_name_its_folder_or_its_ending() {
        let name = |header| KnownLibrary::of(header).map(|library| library.name);
        assert_eq!(name("vector"), Some("the C++ library"));
        assert_eq!(name("sys/mman.h"), Some("POSIX"));
        assert_eq!(name("immintrin.h"), Some("the host compiler"));
        assert_eq!(name("cuda/atomic"), Some("CCCL"));
        assert_eq!(name("cublasLt.h"), Some("cuBLAS"));
        for own in ["vector.h", "cuda/kernels.cuh", "gpuintrin.h", "config.h"] {
            assert_eq!(name(own), None, "{own}");
        }
    }
}
