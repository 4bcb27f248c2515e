"""Compiles through `cuda.bindings.nvrtc` and `cuda.core`: `cuda_python_jobs.py FOLDER`."""

import sys

import recording
from cuda.bindings import nvrtc
from cuda.core import Program, ProgramOptions

SOURCE = "template <class T> __global__ void fill(T *x) { x[threadIdx.x] = VALUE; }"
SYMBOL = b"_Z4fillIfEvPT_"


def through_bindings() -> None:
    recording.record(SOURCE, ["-DVALUE=1"], ["fill<float>"])
    _, program = nvrtc.nvrtcCreateProgram(SOURCE.encode(), b"fill.cu", 0, [], [])
    nvrtc.nvrtcAddNameExpression(program, b"fill<float>")
    assert nvrtc.nvrtcCompileProgram(program, 2, [b"-arch=compute_90", b"-DVALUE=1"]) == (0,)
    assert nvrtc.nvrtcGetLoweredName(program, b"fill<float>") == (0, SYMBOL)
    ptx = b" " * nvrtc.nvrtcGetPTXSize(program)[1]
    nvrtc.nvrtcGetPTX(program, ptx)
    assert b"warplens" in ptx and SYMBOL in ptx


def through_core() -> None:
    program = Program(SOURCE, "c++", ProgramOptions(arch="sm_90", define_macro=("VALUE", "1")))
    code = bytes(program.compile("cubin", name_expressions=("fill<float>",)).code)
    assert code.startswith(b"\x7fELF") and SYMBOL in code


def through_both() -> None:
    through_bindings()
    through_core()


if __name__ == "__main__":
    sys.exit(recording.run({"cuda_python": through_both}, lambda _: True))
