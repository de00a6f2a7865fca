"""The page for play-testers, in a real browser."""

import csv
import io
import re
import subprocess

import pytest
from playwright.sync_api import expect

ARROWS = {"D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight", "U": "ArrowUp"}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
MARKUP = '=1,"é" </script><img src=x onerror=alert(1)>'
# The first is solved by RD. On the second, R loses. The third has no name and no solution.
BOARDS = f"; corner\n2 3\nR..\n##O\n\n; {MARKUP}\n2 3\nRBO\n...\n\n1 3\nR#O\n"
REFUSE_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } });"
REFUSE_CLIPBOARD = "() => { navigator.clipboard.writeText = () => Promise.reject(new Error('refused')); }"
SET_VISIBILITY = """(value) => {
  Object.defineProperty(document, "visibilityState", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def pack(tiltgraph, tmp_path_factory):
    file = tmp_path_factory.mktemp("pack") / "pack.html"
    tiltgraph("select", "-", "-o", file, boards=BOARDS)
    return file


def press(page, *keys):
    for key in keys:
        page.keyboard.press(ARROWS.get(key, key))


def play(page, board):
    page.locator("#pack-levels button").nth(board - 1).click()
    expect(page.locator("#level-size")).to_contain_text(f"Board {board} of 3")


def parse(text):
    return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))


def results(page):
    if page.locator("#explorer").is_visible():
        page.click("#close")
    page.click("#copy-results")
    return parse(page.input_value("#results"))


def efforts(page):
    return [(row["solved"], int(row["tilts"]), int(row["resets"])) for row in results(page)]


def test_efforts_count_until_the_first_win_and_outlast_a_reload(visit, pack):
    page = visit(pack)
    page.click("#resume")
    press(page, "r", "U", "R", "r", "R", "L", "R", "D")
    expect(page.locator("#status")).to_contain_text("in 4 tilts. It can be done in fewer.")
    press(page, "r", "R", "D")
    expect(page.locator("#status")).to_contain_text("That is the fewest possible.")
    press(page, "n", "R")
    page.reload()
    expect(page.locator("#level-name")).to_have_text(MARKUP)
    press(page, "p")
    expect(page.locator("#status")).to_contain_text("solved this one already")
    assert efforts(page) == [("true", 5, 1), ("false", 1, 0), ("false", 0, 0)]
    expect(page.locator("#pack-levels small")).to_have_text(["✓ solved", "tried", ""])
    expect(page.locator("#resume")).to_have_text("Resume board 2")


def test_nothing_spoils_a_level(visit, pack):
    page = visit(pack, "#board=3&spoilers=on")
    expect(page.locator("#board canvas")).to_be_visible()
    press(page, "h", "s")
    expect(page.locator("#status")).to_have_text("Your move.")
    for spoiler in ["#hint", "#step", "#spoilers", "#map", "#level-facts", "#level-tier", "#sheet"]:
        expect(page.locator(spoiler)).to_be_hidden()


def test_results_are_copied_or_downloaded_with_names_as_text(visit, pack):
    page = visit(pack, permissions=["clipboard-read", "clipboard-write"])
    rows = results(page)
    assert list(rows[0]) == ["board", "name", "solved", "tilts", "resets", "seconds", "fingerprint", "pack"]
    assert {row["pack"] for row in rows} == {"pack"}
    assert [(row["board"], row["name"]) for row in rows] == [("1", "corner"), ("2", f"'{MARKUP}"), ("3", "")]
    expect(page.locator("#results-note")).to_contain_text("Copied")
    assert parse(page.evaluate("navigator.clipboard.readText()")) == rows
    with page.expect_download() as download:
        page.click("#download-results")
    text = download.value.path().read_bytes().decode()
    assert (parse(text), text.count("\r\n")) == (rows, 4)


def test_it_works_without_storage_or_clipboard(visit, pack):
    page = visit(pack)
    page.add_init_script(REFUSE_STORAGE)
    page.reload()
    expect(page.locator("#unsaved")).to_be_visible()
    page.evaluate(REFUSE_CLIPBOARD)
    play(page, 1)
    press(page, "R", "D")
    assert efforts(page)[0] == ("true", 2, 0)
    expect(page.locator("#results-note")).to_contain_text("refused")
    expect(page.locator("#results")).to_be_focused()


def test_time_runs_only_on_an_open_unsolved_level_in_view(visit, pack):
    page = visit(pack)
    expect(page.locator("#resume")).to_be_visible()
    page.evaluate("() => { window.now = 0; performance.now = () => window.now; }")
    page.evaluate("now += 100000")
    play(page, 1)
    page.evaluate("now += 3000")
    page.evaluate(SET_VISIBILITY, "hidden")
    page.evaluate("now += 100000")
    page.evaluate(SET_VISIBILITY, "visible")
    page.evaluate("now += 1500")
    press(page, "R", "D")
    page.evaluate("now += 100000")
    press(page, "n")
    page.evaluate("now += 2000")
    assert [row["seconds"] for row in results(page)] == ["4.5", "2.0", "0.0"]


def test_starting_over_asks_first_and_reaches_other_tabs(visit, pack):
    page = visit(pack)
    other = page.context.new_page()
    other.goto(pack.as_uri())
    play(page, 1)
    press(page, "R", "D", "Escape")
    page.click("#start-over")
    page.click("#keep")
    expect(other.locator("#solved-count")).to_have_text("1 of 3 solved")
    page.click("#start-over")
    page.click("#erase")
    expect(other.locator("#solved-count")).to_have_text("0 of 3 solved")
    page.reload()
    assert efforts(page) == [("false", 0, 0)] * 3


def test_other_levels_in_the_same_file_start_afresh(visit, tiltgraph, tmp_path):
    file = tmp_path / "pack.html"
    tiltgraph("select", "-", "-o", file, boards="1 2\nRO\n")
    page = visit(file)
    page.click("#resume")
    press(page, "R")
    expect(page.locator("#solved-count")).to_have_text("1 of 1 solved")
    tiltgraph("select", "-", "-o", file, "--force", boards="1 2\nOR\n")
    page.reload()
    expect(page.locator("#solved-count")).to_have_text("0 of 1 solved")


def test_results_have_the_fingerprints_of_boards_csv(visit, tiltgraph, pack):
    boards = parse(tiltgraph("select", "-", "--format", "csv", boards=BOARDS))
    assert [row["fingerprint"] for row in results(visit(pack))] == [row["fingerprint"] for row in boards]


def test_progress_stored_by_release_0_2_still_opens(visit, pack):
    page = visit(pack)
    stored = '{"solved":true,"tilts":5,"resets":1,"milliseconds":4500}'
    page.evaluate("stored => localStorage.setItem('tiltgraph:96537131a877568f:1', stored)", stored)
    page.reload()
    assert efforts(page)[0] == ("true", 5, 1)


@pytest.mark.parametrize(("release", "last"), [("0.3", []), ("0.4", [("false", 1, 0)])])
def test_progress_stored_by_a_release_still_opens(visit, tiltgraph, project, tmp_path, release, last):
    stored = project / "tests/stored" / release
    tiltgraph("select", stored / "collection.txt", "-o", tmp_path / "pack.html")
    page = visit(tmp_path / "pack.html")
    page.evaluate("text => Object.assign(localStorage, JSON.parse(text))", (stored / "progress.json").read_text())
    page.reload()
    assert efforts(page) == [("true", 4, 0), ("true", 2, 0), ("false", 0, 0), *last]


def test_a_phone_plays_by_touch(visit, pack):
    page = visit(pack, **PHONE)
    page.tap("#resume")
    page.tap("#tilt-R")
    page.tap("#tilt-D")
    page.tap("#close")
    expect(page.locator("#solved-count")).to_have_text("1 of 3 solved")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_print_has_the_puzzles_and_then_a_page_of_answers(visit, pack):
    page = visit(pack)
    play(page, 1)
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 2
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#sheet")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("#explorer")).to_be_hidden()
    expect(page.locator("#sheet figcaption")).to_have_text(["1. corner", f"2. {MARKUP}", "Board 3"])
    answers = page.locator(".sheet-answers li")
    expect(answers.first).to_have_text("1. corner: RD (2 tilts)")
    expect(answers.last).to_have_text("Board 3: no solution")


def test_a_half_played_board_outlasts_a_reload_and_can_be_undone(visit, pack):
    page = visit(pack, "#board=1")
    expect(page.locator("#status")).to_have_text("Your move.")
    press(page, "R", "L", "R")
    expect(page.locator("#played")).to_have_text("Played: RLR")
    page.reload()
    expect(page.locator("#played")).to_have_text("Played: RLR")
    press(page, "z", "z", "D")
    expect(page.locator("#status")).to_contain_text("That is the fewest possible.")
    page.reload()
    expect(page.locator("#status")).to_contain_text("solved this one already")
    assert efforts(page)[0] == ("true", 4, 0)


def test_time_stops_without_the_focus_and_after_five_idle_minutes(visit, pack):
    page = visit(pack)
    expect(page.locator("#resume")).to_be_visible()
    page.evaluate("() => { window.now = 0; performance.now = () => window.now; }")
    play(page, 1)
    page.evaluate("now += 240000; document.hasFocus = () => false; dispatchEvent(new Event('blur'))")
    page.evaluate("now += 50000; document.hasFocus = () => true; dispatchEvent(new Event('focus'))")
    page.evaluate("now += 3600000")
    press(page, "R")
    page.evaluate("now += 2000")
    press(page, "D")
    assert results(page)[0]["seconds"] == "542.0"


def test_a_button_prints_the_sheet(visit, pack):
    page = visit(pack)
    page.evaluate("() => { window.print = () => { window.hasPrinted = true; }; }")
    page.click("#print-sheet")
    assert page.evaluate("window.hasPrinted")


def test_unsolvable_boards_are_shipped_with_a_warning(project):
    def notes(*more):
        command = ["tiltgraph", "select", "data/lessons.txt", "--format", "html", *more]
        return subprocess.run(command, cwd=project, capture_output=True, text=True, check=True).stderr

    assert "The page has 2 unsolvable boards" in notes()
    assert "The page has" not in notes("--where", "solvable=true")


def test_a_held_key_is_one_tilt(visit, pack):
    page = visit(pack)
    play(page, 2)
    for _ in range(16):
        page.keyboard.down("ArrowRight")
    assert efforts(page)[1] == ("false", 1, 0)


def test_the_main_button_resumes_the_board_that_was_left(visit, pack):
    page = visit(pack)
    play(page, 2)
    press(page, "D", "Escape")
    expect(page.locator("#explorer")).to_be_hidden()
    page.reload()
    page.get_by_role("button", name="Resume board 2").click()
    expect(page.locator("#played")).to_have_text("Played: D")


def test_an_open_board_follows_another_tab_and_is_never_solved_in_too_few_tilts(visit, pack):
    first = visit(pack, "#board=1")
    second = first.context.new_page()
    second.goto(pack.as_uri() + "#board=1")
    expect(first.locator("#status")).to_have_text("Your move.")
    second.click("#tilt-R")
    expect(first.locator("#played")).to_have_text("Played: R")
    second.click("#close")
    second.click("#start-over")
    second.click("#erase")
    expect(first.locator("#status")).to_have_text("Your move.")
    press(first, "D", "R", "D")
    assert efforts(first)[0] == ("true", 2, 0)
