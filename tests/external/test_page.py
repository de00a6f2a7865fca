"""The HTML report in a real browser."""

import csv
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = "</script><img src=x onerror=alert(1)>"
ARROWS = {"D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight", "U": "ArrowUp"}


@pytest.fixture(scope="module")
def reports(tiltgraph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    large = tiltgraph("generate", "--size", "30x30", "--walls", 0.2, "--moves", "5..", "--seed", 1)
    boards = f"; {HOSTILE}\n1 3\nROB\n; twin\n1 3\nBOR\n; large\n{large}1 2\nR.\n"
    tiltgraph("analyze", "data", "-", "-o", folder, boards=boards, status=1)
    tiltgraph("graph", "data/lessons.txt", "--board", 1, "-o", folder / "one.html")
    return folder


@pytest.fixture(scope="module")
def boards(reports):
    with open(reports / "boards.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def page(reports):
    """The open report. A console message, an error or a request fails the test."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, trouble = browser.new_page(), []
        for event in ["console", "pageerror", "dialog"]:
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
        page.goto((reports / "report.html").as_uri())
        yield page
        browser.close()
    assert trouble == []


def listed(page):
    return page.locator("#rows tr:not([hidden]) td:first-child").all_inner_texts()


def open_board(page, name):
    page.fill("#search", name)
    page.locator("#rows tr:not([hidden]) button").first.press("Enter")


def test_it_sorts_and_filters(page, boards):
    assert len(listed(page)) == len(boards)
    assert listed(page)[0] == max(boards, key=lambda row: float(row["difficulty"] or -1))["board"]
    page.get_by_role("button", name="States").click()
    assert listed(page)[0] == max(boards, key=lambda row: int(row["states"]))["board"]
    page.get_by_role("button", name="States").press("Enter")
    assert listed(page)[0] == min(boards, key=lambda row: int(row["states"]))["board"]
    page.select_option("#tier", "hard")
    page.select_option("#trait", "strands")
    wanted = {row["board"] for row in boards if row["tier"] == "hard" and row["moves_to_strand"]}
    assert wanted
    assert set(listed(page)) == wanted


@pytest.mark.parametrize("name", ["eleven tilts", "four marbles", "large"])
def test_a_solution_plays_by_keyboard_to_the_escape(page, boards, name):
    solution = next(row["solution"] for row in boards if row["name"] == name)
    open_board(page, name)
    expect(page.locator("#graph-note")).to_contain_text("only the solution" if name == "large" else "Click one")
    for played, tilt in enumerate(solution):
        expect(page.locator("#status")).to_contain_text(f"{len(solution) - played} tilt")
        page.keyboard.press(ARROWS[tilt])
    expect(page.locator("#status")).to_contain_text(f"Escaped in {len(solution)} tilts: optimal")
    expect(page.locator(".marble.R:not(.dropped)")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#explorer")).to_be_hidden()


def test_warning_undo_hint_step_jump_and_reset(page, reports):
    page.goto((reports / "one.html").as_uri())
    status = page.locator("#status")
    for key, text in [
        ("ArrowDown", "drops a blue marble"),
        ("ArrowUp", "Point of no return"),
        ("z", "4 tilts to go"),
        ("h", "Hint: tilt right"),
        ("s", "3 tilts to go"),
        ("r", "4 tilts to go"),
    ]:
        page.keyboard.press(key)
        expect(status).to_contain_text(text)
    page.locator("#graph .node.escape").last.click()
    expect(status).to_contain_text("Escaped in 6 tilts: the best is 4")


def test_names_stay_text_and_faults_are_listed(page):
    expect(page.locator("#duplicates")).to_contain_text(HOSTILE)
    expect(page.locator("#rejected")).to_contain_text("no hole")
    open_board(page, "</script>")
    expect(page.locator("#title")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    open_board(page, "four marbles")
    assert page.evaluate("document.getElementById('explorer').scrollWidth") <= 360
