"""Tests of the installed package. Its own command is the reference."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def project():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def folder(project, tmp_path, monkeypatch):
    shutil.copytree(project / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def command():
    def run(*arguments, boards="", status=0):
        program = Path(sys.executable).with_name("tiltgraph")
        done = subprocess.run(
            [program, *map(str, arguments)], input=boards, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stdout

    return run
