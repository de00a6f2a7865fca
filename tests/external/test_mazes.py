"""Mazes in a real browser, drawn, played and printed; and through Graphviz."""

import csv
import io
import re
import subprocess

from conftest import text_of
from playwright.sync_api import expect
from test_editor import PHONE, Editor
from test_explorer import press, says

MAZE = "R../.../+/..$/.../+/.J./..."


def colours_at(page, places):
    """Those of the board's canvas at places given in cells, on a board of three columns."""
    read = """(places) => {
        const canvas = document.querySelector('#board canvas'), side = canvas.width / 3;
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return places.map(([x, y]) => 4 * side * (y * canvas.width + x)).map((at) => [...data.slice(at, at + 3)]);
    }"""
    return page.evaluate(read, places)


def test_a_maze_is_drawn_with_pointer_and_keys_and_then_played(page_of):
    editor = Editor(page_of("edit", "R../..O"))
    page = editor.page
    page.get_by_label("Thin wall").check()
    editor.click(0, 1.6)
    assert editor.grid == "R../..O/+/.../.../+/.|./..."
    expect(page.locator("#cursor-note")).to_contain_text("Right of r0c1: thin wall")
    for row, col in [(0, 0.45), (0, 0.55), (0, 2.45), (-0.45, 0)]:
        editor.click(row, col)
    assert editor.grid == "R../..O/+/.../.../+/.|./..."
    editor.press("ArrowRight", "Shift+ArrowDown", "ArrowRight", "c", "ArrowDown", "Delete")
    assert editor.grid == MAZE
    editor.says("3 tilts")
    page.reload()
    expect(page).to_have_url(re.compile("#draft=27-Ree-eee-T-eeC-eee-T-eJe-eee&level=1$"))
    page.click("#mode")
    expect(page.locator("#goal")).to_have_text("Roll red over every coin.")
    expect(page.locator("#tile-legend li")).to_contain_text(["coin: ", "thin wall: "])
    wall = [0x44, 0x4C, 0x5C]
    assert [colour == wall for colour in colours_at(page, [[2, 0.5], [1.5, 1], [1, 0.5]])] == [True, True, False]
    press(page, "R")
    places = "Board: red at r0c1; coin at r0c2; thin wall right of r0c1, below r0c1"
    expect(page.locator("#board")).to_have_attribute("aria-label", places)
    press(page, "L", "D", "R", "U")
    says(page, "Won in 5 tilts: the best is 3")
    expect(page.locator(".coin")).to_have_css("opacity", "0")
    page.click("#undo")
    expect(page.locator(".coin")).to_have_css("opacity", "1")
    assert "hole" not in page.inner_text("#explorer").lower()


def test_a_finger_toggles_a_side(page_of):
    editor = Editor(page_of("edit", MAZE, **PHONE))
    editor.page.get_by_label("Thin wall").check()
    editor.page.touchscreen.tap(*editor.pixel(0.6, 1))
    assert editor.grid == "R../.../+/..$/.../+/.|./..."


def test_blue_rests_on_a_coin_and_red_may_not_drop_before_it(page_of):
    page = page_of("graph", "RB./.../O../+/..$/.../...")
    says(page, "no solution")
    press(page, "D")
    says(page, "the last red marble drops while a coin is left")
    press(page, "R", "D")
    expect(page.locator("#board")).to_have_attribute("aria-label", re.compile("red at r2c1, blue at r2c2; .*coin at r0c2"))


def test_thin_walls_turn_resize_and_give_way_to_a_wall(page_of):
    editor = Editor(page_of("edit", MAZE))
    editor.page.click("#rotate")
    assert editor.grid == ".R/../../+/../../.$/+/../|_/.."
    editor.page.click("#mirror")
    assert editor.grid == "R./../../+/../../$./+/../J./.."
    editor.page.fill("#draft-cols", "1")
    editor.press("Enter")
    assert editor.grid == "R/././+/././$/+/./_/."
    editor.click(1, 0)
    assert editor.grid == "R/#/./+/./#/$"


def test_the_overlay_has_the_sides_that_tweak_has(page_of, tiltgraph):
    editor = Editor(page_of("edit", MAZE))
    rows = csv.DictReader(io.StringIO(tiltgraph("tweak", "--format", "csv", boards=text_of(MAZE))))
    expected = [row["moves"] or "×" for row in rows if row["edit"].endswith(("-right", "-below"))]
    editor.page.get_by_label("Thin wall").check()
    editor.marks(7)
    written = editor.page.evaluate("document.querySelector('#draft-board canvas').written")
    assert [text for text, _, _ in written] == expected


def test_a_pack_tells_and_prints_both_rules(page_of):
    page = page_of("select", MAZE)
    rules = ["takes a coin by rolling", "A thin wall stops a marble"]
    expect(page.locator("#pack-legend li")).to_contain_text(rules)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#sheet .legend li")).to_contain_text(rules)
    expect(page.locator("#sheet .sheet-thin-walls")).to_have_attribute("d", "M2 0v1M1 1h1")
    page.locator("#pack-levels button").first.click()
    press(page, "D", "R", "U")
    says(page, "That is the fewest possible")


def test_graphviz_draws_a_maze_without_a_warning(tiltgraph):
    dot = tiltgraph("graph", "--format", "dot", "--draw-boards", boards=text_of("RB./.../+/.S$/.../+/J../..."))
    drawn = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, text=True, check=True)
    assert drawn.stderr == "" and "B$" in drawn.stdout and 'sides="RB"' in dot
