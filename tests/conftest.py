import os
import sys
from functools import cache
from typing import NamedTuple

import pytest
import torch
from hypothesis import HealthCheck, settings

from agreeviz.cli import main
from agreeviz.formats.reader import read_treebank
from benchmarks.machine import TREEBANKS

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
torch.set_num_threads(1)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip what needs an outside program or data")


def pytest_configure(config):
    if config.getoption("--quick"):
        os.environ["AGREEVIZ_QUICK_TESTS"] = "1"


def need(present, reason):
    """CI has everything, so there a missing thing is a failure."""
    if os.environ.get("AGREEVIZ_QUICK_TESTS"):
        pytest.skip("left out of a quick run")
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def real_path(name):
    need(TREEBANKS.is_dir(), f"needs the real treebanks in {TREEBANKS} (or in $AGREEVIZ_TREEBANKS)")
    return next(TREEBANKS.glob(f"{name}.*.gz"))


@cache
def real(name):
    return read_treebank(real_path(name))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    monkeypatch.setenv("AGREEVIZ_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["agreeviz", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run
