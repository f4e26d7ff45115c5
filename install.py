"""Installs agreeviz into .venv, with a CPU build of Torch: `python install.py`, or with `--dev` for the tests too.

It runs before anything is installed, and on any Python 3, so that an unsupported one gets a plain message.
"""

from __future__ import annotations

import os
import platform
import re
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CPU_INDEX = "https://download.pytorch.org/whl/cpu"


class Machine(NamedTuple):
    system: str
    processor: str
    python: tuple[int, ...]
    version: tuple[int, ...] = ()  # of macOS, or of glibc
    is_64_bit: bool = True

    @property
    def is_old_mac(self) -> bool:
        """The tested Torch has no wheel for it."""
        return self.system == "Darwin" and (self.processor == "x86_64" or self.version < (14,))


def this_machine() -> Machine:
    version = tuple(map(int, re.findall(r"\d+", platform.mac_ver()[0] or platform.libc_ver()[1])))
    return Machine(
        platform.system(), platform.machine().lower(), sys.version_info[:2], version, sys.maxsize > 2**32
    )


def refusal(machine: Machine) -> str:
    """Why agreeviz cannot run there, or nothing."""
    processors = {"Linux": ("x86_64", "aarch64"), "Darwin": ("x86_64", "arm64"), "Windows": ("amd64",)}
    if not (3, 11) <= machine.python <= (3, 14):
        version = ".".join(map(str, machine.python))
        return (
            f"agreeviz needs Python 3.11 to 3.14, and this is {version}, so run install.py with one of those."
        )
    if not machine.is_64_bit or machine.processor not in processors.get(machine.system, ()):
        return "agreeviz needs a 64-bit Python on Linux, macOS or x86 Windows, as Torch has no build for this machine."
    if machine.system == "Linux" and machine.version < (2, 28):
        return "agreeviz needs a Linux with glibc 2.28 or later, as Torch has no build for this one."
    if machine.system == "Darwin" and machine.processor == "x86_64" and machine.python > (3, 12):
        return "On an Intel Mac, agreeviz needs Python 3.11 or 3.12, as Torch has no build for a later one."
    return ""


def pip_steps(machine: Machine, index: str, dev: bool) -> tuple[list[str], list[str]]:
    """Arguments for `pip install`: one try for a small Torch, which may fail or be empty, and then the rest."""
    tested = [] if machine.is_old_mac else ["--constraint", "constraints.txt"]
    # Only Linux's usual build has CUDA.
    small = ["--no-deps", "--retries", "1", "--timeout", "15", "--index-url", index, *tested, "torch"]
    rest = ["--prefer-binary", *tested, "--editable", ".[dev]" if dev else "."]
    return small if index and machine.system == "Linux" else [], rest


def main() -> None:
    if why := refusal(machine := this_machine()):
        sys.exit(why)
    venv.create(HERE / ".venv", with_pip=True, symlinks=os.name != "nt")
    pip = [str(HERE / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "python"), "-m", "pip", "install"]
    small, rest = pip_steps(machine, os.environ.get("TORCH_INDEX", CPU_INDEX), "--dev" in sys.argv)
    if small and subprocess.call([*pip, *small], cwd=HERE):
        print(
            "No CPU build of Torch is in reach, so pip's usual one is taken. It may bring 3 GB of CUDA.",
            flush=True,
        )
    if subprocess.call([*pip, *rest], cwd=HERE):
        sys.exit("agreeviz could not be installed. The cause is in pip's last lines, above.")


if __name__ == "__main__":
    main()
