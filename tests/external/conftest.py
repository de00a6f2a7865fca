"""Tests that need other programs: Chromium, Graphviz, NetworkX, pandas and DuckDB."""

import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def project():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def tiltgraph(project):
    """Runs the tiltgraph on the PATH in the project's folder and returns what it prints."""

    def run(*arguments, boards="", status=0):
        command = ["tiltgraph", *map(str, arguments)]
        done = subprocess.run(command, input=boards, cwd=project, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run
