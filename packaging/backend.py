"""Builds the wheel with maturin, after adding the NVRTC library, since maturin builds only the program."""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]

# maturin puts a folder of this name into the wheel, and pip unpacks its `data` into the environment.
DATA = Path("warplens.data")


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    try:
        if sys.platform == "linux":
            (DATA / "data/lib").mkdir(parents=True, exist_ok=True)
            shutil.copy(build_library(maturin.get_maturin_pep517_args(config_settings)), DATA / "data/lib")
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    finally:
        shutil.rmtree(DATA, ignore_errors=True)


def build_library(maturin_arguments: list[str]) -> str:
    """Builds it with the program's profile and target, and gives its path."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    chosen, _ = parser.parse_known_args(maturin_arguments)
    # With both packages, their dependencies get the program's features, and are built only once.
    command = ["cargo", "build", "--lib", "--package=warplens", "--package=warplens-nvrtc"]
    command += [f"--profile={chosen.profile}"]
    command += [f"--target={chosen.target}"] if chosen.target else []
    output = subprocess.check_output([*command, "--message-format=json-render-diagnostics"], text=True)
    files = (name for line in output.splitlines() for name in json.loads(line).get("filenames", ()))
    return next(name for name in files if name.endswith("libwarplens_nvrtc.so"))
