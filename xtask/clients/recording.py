"""The record of what a client hands to NVRTC, and of how it launches the result. xtask reads it."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

FOLDER = Path(sys.argv[1])
# Without `--full`, a client does one in so many of its jobs.
STRIDE = 1 if "--full" in sys.argv else 12


@dataclass
class Launch:
    kernel: str
    grid: list[int]
    block: list[int]
    shared: int
    arguments: list[list[int]]
    # The address that the arguments use for a buffer, and the file with its bytes.
    buffers: list[tuple[int, str]]


@dataclass
class Program:
    name: str
    source: str
    options: list[str]
    name_expressions: list[str]
    launches: list[Launch] = field(default_factory=list)


programs: dict[str, Program] = {}
saved: list[Path] = []
job = ""


def record(source: str, options: list[str], name_expressions: list[str]) -> Program:
    kept = [option for option in options if not option.startswith(("-arch", "--gpu-architecture"))]
    return programs.setdefault(source, Program(f"{job}_{len(programs)}.cu", source, kept, name_expressions))


def save(data: bytes) -> str:
    saved.append(FOLDER / f"{len(saved)}.bin")
    saved[-1].write_bytes(data)
    return str(saved[-1])


def run(jobs: dict[str, Callable[[], object]], is_refusal: Callable[[Exception], bool]) -> int:
    """Gives the exit status. A job may stop for other reasons, since no kernel really runs."""
    global job
    status = 0
    for job, work in list(jobs.items())[::STRIDE]:
        try:
            work()
        except Exception as error:
            status |= is_refusal(error)
            print(f"{job}: {type(error).__name__}: {str(error)[:400]}", file=sys.stderr, flush=True)
    (FOLDER / "programs.json").write_text(json.dumps([asdict(program) for program in programs.values()]))
    return status
