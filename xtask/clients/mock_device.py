"""A device for CuPy inside this process: its memory is the host's, and launches only call `on_launch`.

Import it before cupy. CuPy's modules find each other's C functions in `__pyx_capi__`, so these are replaced.
"""

import ctypes
import sys
from collections.abc import Callable
from ctypes import c_int, c_size_t, c_uint, c_void_p, py_object
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

from cupy_backends.cuda import libs
from cupy_backends.cuda.api import driver, runtime

# An H100, by the numbers of `cudaDeviceAttr`.
ATTRIBUTES = {75: 9, 76: 0, 10: 32, 16: 132, 8: 49152, 97: 232448}
ALIGNMENT = 256

# The size of each allocation, by its address.
allocations: dict[int, int] = {}
kernels: list[str] = []
on_launch: list[Callable[[str, list[int], list[int], int, int], None]] = []
alive: list[object] = []

ctypes.pythonapi.PyCapsule_SetPointer.argtypes = [py_object, c_void_p]


def replace(module: ModuleType, names: str, function: Callable[..., Any], result: Any = py_object, *arguments: Any) -> None:
    callback = ctypes.PYFUNCTYPE(result, *arguments)(function)
    alive.append(callback)
    for name in names.split():
        ctypes.pythonapi.PyCapsule_SetPointer(module.__pyx_capi__[name], ctypes.cast(callback, c_void_p))
        setattr(module, name, function)


def giving(value: object) -> Callable[..., object]:
    return lambda *_: value


def allocate(size: int, *_: object) -> int:
    memory = ctypes.create_string_buffer(size + ALIGNMENT)
    alive.append(memory)
    address = -(-ctypes.addressof(memory) // ALIGNMENT) * ALIGNMENT
    allocations[address] = size
    return address


def copy(to: int, source: int, size: int, *_: object) -> None:
    ctypes.memmove(to, source, size)


def find_kernel(_module: int, name: str) -> int:
    kernels.append(name)
    return len(kernels)


def launch(kernel: int, *values: int) -> None:
    for listener in on_launch:
        listener(kernels[kernel - 1], list(values[:3]), list(values[3:6]), values[6], values[8])


replace(runtime, "setDevice free freeHost deviceSynchronize streamSynchronize memset memsetAsync", giving(None))
replace(runtime, "_ensure_context eventRecord eventDestroy eventSynchronize", giving(None))
replace(runtime, "getDeviceProperties", giving({"warpSize": 32}))
replace(runtime, "eventQuery", giving(0))
replace(runtime, "getDevice streamIsCapturing pointerGetMemoryType", giving(0), c_int)
replace(runtime, "getDeviceCount", giving(1), c_int)
replace(runtime, "driverGetVersion runtimeGetVersion", giving(13050), c_int)
replace(runtime, "eventCreateWithFlags", giving(1), c_size_t)
replace(runtime, "deviceGetAttribute", lambda which, *_: ATTRIBUTES.get(which, 1024), c_int, c_int)
replace(runtime, "malloc hostAlloc", allocate, c_size_t, c_size_t)
replace(runtime, "memcpy memcpyAsync", copy, py_object, c_size_t, c_size_t, c_size_t)
replace(driver, "launchCooperativeKernel moduleUnload funcSetAttribute", giving(None))
replace(driver, "moduleLoadData ctxGetCurrent", giving(1), c_size_t)
replace(driver, "funcGetAttribute", giving(1024), c_int)
replace(driver, "moduleGetFunction", find_kernel, c_size_t, c_size_t, py_object)
replace(driver, "launchKernel", launch, py_object, c_size_t, *[c_uint] * 7, c_size_t, c_size_t)

# These are not installed, and not called.
for library in ("cublas", "cusolver", "cusparse"):
    sys.modules[f"{libs.__name__}.{library}"] = MagicMock()
    setattr(libs, library, sys.modules[f"{libs.__name__}.{library}"])
