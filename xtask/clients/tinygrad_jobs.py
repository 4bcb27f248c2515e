"""Runs tinygrad on its NULL device, and records its programs: `tinygrad_jobs.py FOLDER [--full]`."""

import re
import struct
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import recording
from tinygrad import Tensor, dtypes
from tinygrad.runtime.support.compiler_cuda import NVRTCCompiler

# tinygrad writes the size of each buffer into its name, and that of each axis into a comment.
KERNEL = re.compile(r"__global__ void __launch_bounds__\(\d+\) (\w+)\((.*)\) \{")
BUFFER = re.compile(r"([\w ]+)\* data\d+_(\d+)")
ELEMENTS = {
    "float": "f4", "double": "f8", "half": "f2", "int": "i4", "uint": "u4", "unsigned int": "u4",
    "short": "i2", "long": "i8", "long long": "i8", "unsigned long": "u8",
}  # fmt: skip

random = np.random.default_rng(1)
compile_as_usual = NVRTCCompiler.compile


def compile_and_record(self: Any, source: str) -> bytes:
    program = recording.record(source, self.compile_options, [])
    if (kernel := KERNEL.search(source)) and not program.launches:
        found = BUFFER.findall(kernel[2])
        buffers = [((1 + number) << 40, recording.save(filled(*it))) for number, it in enumerate(found)]
        arguments = [list(struct.pack("Q", address)) for address, _ in buffers]
        grid, block = extent(source, "blockIdx"), extent(source, "threadIdx")
        program.launches.append(recording.Launch(kernel[1], grid, block, 0, arguments, buffers))
    return compile_as_usual(self, source)


def extent(source: str, index: str) -> list[int]:
    sizes = dict(re.findall(index + r"\.(\w); /\* (\d+) \*/", source))
    return [int(sizes.get(axis, 1)) for axis in "xyz"]


def filled(element: str, count: str) -> bytes:
    values = random.uniform(0.1, 2, int(count))
    if "bfloat16" in element:
        return (values.astype("f4").view("u4") >> 16).astype("u2").tobytes()
    dtype = np.dtype(ELEMENTS.get(element.strip(), "u1"))
    return (values if dtype.kind == "f" else values * 4 + 1).astype(dtype).tobytes()


def empty(*shape: int, dtype: Any = dtypes.float) -> Any:
    return Tensor.empty(*shape, dtype=dtype)


def train() -> Any:
    images, weights = empty(32, 8, 14, 14), empty(16, 8, 3, 3)
    scores = images.conv2d(weights).relu().max_pool2d().flatten(1)[:, :10]
    return scores.sparse_categorical_crossentropy(empty(32, dtype=dtypes.int)).gradient(weights)[0]


def product(size: int, dtype: Any, result: Any) -> Any:
    return empty(size, size, dtype=dtype).matmul(empty(size, size, dtype=dtype), dtype=result)


def typed_jobs(name: str, dtype: Any) -> dict[str, Callable[[], Any]]:
    def of(*shape: int) -> Any:
        return empty(*shape, dtype=dtype)

    head = (1, 4, 64, 32)
    return {
        f"gemm_{name}": lambda: of(512, 512) @ of(512, 512),
        f"gemv_{name}": lambda: of(1, 1024) @ of(1024, 1024),
        f"softmax_{name}": lambda: of(64, 1000).softmax(),
        f"layernorm_{name}": lambda: of(64, 768).layernorm(),
        f"attention_{name}": lambda: of(*head).scaled_dot_product_attention(of(*head), of(*head), is_causal=True),
        f"conv_{name}": lambda: of(4, 16, 32, 32).conv2d(of(32, 16, 3, 3), padding=1).relu(),
        f"activations_{name}": lambda: of(4096).gelu().silu().sin().sqrt().trunc().log(),
        f"argmax_{name}": lambda: of(16, 333).argmax(1),
        f"cumsum_{name}": lambda: of(4, 100).cumsum(1),
    }


JOBS: dict[str, Callable[[], Any]] = {
    "train": train,
    "rand": lambda: Tensor.rand(64, 64),
    "randn": lambda: Tensor.randn(64, 64),
    "sort": lambda: empty(8).sort()[0],
    "fp8_product": lambda: product(128, dtypes.fp8e4m3, dtypes.float),
    "fp8_cast": lambda: (empty(1024).cast(dtypes.fp8e5m2) * 2).cast(dtypes.half),
    "gather": lambda: empty(100, 64)[empty(16, dtype=dtypes.int)],
    "dequantize": lambda: (
        ((empty(256, 128, dtype=dtypes.uint8) >> 4).cast(dtypes.half) - 8) * empty(256, 1, dtype=dtypes.half)
    ),
    "int64": lambda: (empty(999, dtype=dtypes.long) // 7 % empty(999, dtype=dtypes.long)) ^ 5,
    "int8_product": lambda: product(64, dtypes.int8, dtypes.int),
    "float64": lambda: empty(512, dtype=dtypes.double).sin().exp().log(),
    "pad": lambda: empty(31, 33).pad((1, 2, 3, 4)).flip(0).contiguous(),
    "bitcast": lambda: empty(512, dtype=dtypes.half).bitcast(dtypes.short) + 1,
    **typed_jobs("f32", dtypes.float),
    **typed_jobs("f16", dtypes.half),
    **typed_jobs("bf16", dtypes.bfloat16),
}


def realized(job: Callable[[], Any]) -> Callable[[], object]:
    return lambda: job().realize()


if __name__ == "__main__":
    NVRTCCompiler.compile = compile_and_record
    sys.exit(recording.run({name: realized(job) for name, job in JOBS.items()}, lambda _: True))
