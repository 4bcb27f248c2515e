"""Builds the extension `scale`."""

from pathlib import Path

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="scale",
    ext_modules=[
        CUDAExtension(
            "scale",
            ["csrc/scale.cu"],
            include_dirs=[str(Path("include").absolute())],
            extra_compile_args={"nvcc": ["-DTHREADS=256", "--use_fast_math"]},
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
