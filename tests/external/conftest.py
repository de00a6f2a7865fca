"""Tests that need other programs: Chromium, Graphviz, NetworkX, pandas and DuckDB."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

LEVELS = "name,grid,author\none,R.O,Ann\ntwo,R../.#./..O,Bo\nthree,R#O,Cy\n"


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


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a file, with Playwright's options for a context. A console message, an error or a request fails the test."""
    contexts, trouble = [], []

    def open_page(file, fragment="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        for event in ["console", "pageerror", "dialog"]:
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or trouble.append(request.url))
        page.goto(file.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []


def text_of(grid):
    rows = grid.partition("/+/")[0].split("/")
    return f"{len(rows)} {len(rows[0])}\n" + grid.replace("/", "\n") + "\n"


@pytest.fixture
def page_of(tiltgraph, visit, tmp_path):
    def open_page(command, *grids, fragment="", **options):
        tiltgraph(command, "-", "-o", tmp_path / "page.html", boards="\n".join(map(text_of, grids)))
        return visit(tmp_path / "page.html", fragment, **options)

    return open_page


@pytest.fixture
def write(tiltgraph, tmp_path):
    def write_editor(text=LEVELS):
        (tmp_path / "levels.csv").write_text(text)
        tiltgraph("edit", tmp_path / "levels.csv", "-o", tmp_path / "editor.html")
        return tmp_path / "editor.html"

    return write_editor
