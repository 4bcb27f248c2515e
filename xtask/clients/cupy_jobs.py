"""Runs CuPy on a mock device, and records its programs and launches: `cupy_jobs.py FOLDER [--full]`."""

import ctypes
import os
import re
import struct
import warnings
from collections.abc import Callable
from typing import Any

import mock_device  # isort: skip
import cupy as cp
import numpy as np
import recording
from cupy.cuda import compiler, nvrtc
from cupyx import jit
from cupyx.scipy import ndimage, signal, spatial, special

ENTRY = re.compile(r"\.entry\s+([\w$]+)\s*\(([^)]*)\)")
PARAMETER = re.compile(r"\.[busf](\d+)\b[^,\[]*(?:\[(\d+)\])?")

random = np.random.default_rng(1)
# The program of each kernel, and the sizes of its parameters.
kernels: dict[str, tuple[recording.Program, list[int]]] = {}
compile_as_usual = compiler._NVRTCProgram.compile


def compile_and_record(self: Any, options: tuple[str, ...] = (), log_stream: Any = None) -> Any:
    if not self.src:
        return compile_as_usual(self, options, log_stream)
    program = recording.record(self.src, list(options), list(self.name_expressions or ()))
    result = compile_as_usual(self, options, log_stream)
    for name, parameters in ENTRY.findall(nvrtc.getPTX(self.ptr).decode()):
        kernels[name] = program, [int(bits) // 8 * int(count or 1) for bits, count in PARAMETER.findall(parameters)]
    return result


def record_launch(kernel: str, grid: list[int], block: list[int], shared: int, pointers: int) -> None:
    program, sizes = kernels[kernel]
    if any(launch.kernel == kernel for launch in program.launches):
        return
    addresses = (ctypes.c_size_t * len(sizes)).from_address(pointers)
    arguments = [ctypes.string_at(address, size) for address, size in zip(addresses, sizes)]
    words = [word for it in arguments for (word,) in struct.iter_unpack("Q", it[: len(it) // 8 * 8])]
    buffers = [
        (start, recording.save(ctypes.string_at(start, size)))
        for start, size in mock_device.allocations.items()
        if any(start <= word < start + size for word in words)
    ]
    program.launches.append(recording.Launch(kernel, grid, block, shared, [list(it) for it in arguments], buffers))


def array(dtype: str = "f", shape: int | tuple[int, ...] = (64, 48)) -> Any:
    values = random.uniform(0.1, 4, shape)
    if np.dtype(dtype).kind == "c":
        return cp.asarray((values + 1j * random.uniform(-1, 1, shape)).astype(dtype))
    return cp.asarray(values > 2 if dtype == "?" else values.astype(dtype))


def with_cub(work: Callable[[], object]) -> None:
    cp._core.set_reduction_accelerators(["cub"])
    try:
        work()
    finally:
        cp._core.set_reduction_accelerators([])


@jit.rawkernel()
def scale(x, n):  # type: ignore[no-untyped-def]
    i = jit.blockIdx.x * jit.blockDim.x + jit.threadIdx.x
    if i < n:
        jit.atomic_add(x, 0, x[i] * 2)


def typed_jobs(dtype: str) -> dict[str, Callable[[], object]]:
    return {
        f"add_{dtype}": lambda: array(dtype) + array(dtype),
        f"strided_{dtype}": lambda: array(dtype).T * array(dtype, (48, 64)),
        f"pow_{dtype}": lambda: array(dtype) ** array(dtype),
        f"tanh_{dtype}": lambda: cp.tanh(array(dtype)),
        f"sum_{dtype}": lambda: array(dtype).sum(0),
        f"argmax_{dtype}": lambda: array(dtype).argmax(1),
    }


def cub_job(dtype: str) -> Callable[[], object]:
    return lambda: with_cub(lambda: array(dtype, (64, 4096)).sum(1))


TYPES = ("float32", "float64", "float16", "complex64", "int32")
JOBS: dict[str, Callable[[], object]] = {
    **{name: job for dtype in TYPES for name, job in typed_jobs(dtype).items()},
    **{f"cub_sum_{dtype}": cub_job(dtype) for dtype in TYPES},
    "cub_max": lambda: with_cub(lambda: array("f", (64, 4096)).max(1)),
    "floor_divide": lambda: array("l") // array("l"),
    "where": lambda: cp.where(array("?"), array(), array()),
    "astype": lambda: array("d").astype("e"),
    "take": lambda: array()[array("l", 8)],
    "add_at": lambda: cp.add.at(array("f", 64), array("l", 8), 1),
    "arange": lambda: cp.arange(10),
    "round": lambda: cp.round(array(), 2),
    "concatenate": lambda: cp.concatenate([array()] * 12),
    "searchsorted": lambda: cp.searchsorted(array("f", 64), array()),
    "fuse": lambda: cp.fuse(kernel_name="fused")(lambda a, b: cp.sum(a * b + 1, axis=0))(array(), array()),
    "var": lambda: array().var(0),
    "nansum": lambda: cp.nansum(array(), 0),
    "cumsum": lambda: array("f", 5000).cumsum(),
    "cumsum_rows": lambda: array().cumsum(1),
    "matmul": lambda: array("i") @ array("i").T,
    "partition": lambda: cp.partition(array("f", 100000), 3),
    "jit": lambda: scale((1,), (32,), (array("f", 32), 32)),
    "correlate": lambda: ndimage.correlate(array(), array("f", (3, 3))),
    "median": lambda: ndimage.median_filter(array(), 3),
    "zoom": lambda: ndimage.zoom(array(), 2, order=3),
    "label": lambda: ndimage.label(array("i")),
    "distance": lambda: ndimage.distance_transform_edt(array("?")),
    "erf": lambda: special.erf(array()),
    "gamma": lambda: special.gamma(array("d")),
    "digamma": lambda: special.digamma(array("d")),
    "i0": lambda: special.i0(array()),
    "expi": lambda: special.expi(array("d")),
    "betainc": lambda: special.betainc(array("d"), array("d"), array("d")),
    "lambertw": lambda: special.lambertw(array("D")),
    "upfirdn": lambda: signal.upfirdn(array("f", 8), array("f", 64), 2, 3),
    "lfilter": lambda: signal.lfilter(cp.ones(3), cp.ones(3), array("d", 64)),
    "peaks": lambda: signal.find_peaks(array("f", 64)),
    "lombscargle": lambda: signal.lombscargle(array("d", 64), array("d", 64), array("d", 8)),
    "kdtree": lambda: spatial.KDTree(array("d", (64, 3))),
    "convolve": lambda: signal.convolve(array("f", 64), array("f", 8), method="direct"),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    # Without a pool, each array is an allocation of its own.
    cp.cuda.set_allocator(None)
    compiler._NVRTCProgram.compile = compile_and_record
    mock_device.on_launch.append(record_launch)
    # CuPy would call the mock while Python is being torn down.
    os._exit(recording.run(JOBS, lambda error: isinstance(error, compiler.CompileException)))
