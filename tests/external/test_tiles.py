"""Boards with tiles in a real browser: played, printed and edited."""

import csv
import io
import re

import pytest
from conftest import text_of
from playwright.sync_api import expect
from test_editor import PHONE, Editor
from test_explorer import press, says

# Red stops on the sticky cell at r0c2. Down from the start is a pit, and down from there a hole.
HOLES = "R..../...../....B/+/..S.O/X..../..O.."
# Blue starts on a sticky cell.
TARGETS = "R.B../.#.../R..../+/..S../.#..b/...r*"
PLAIN = "R../.#./B.O"


def test_slides_stop_on_a_sticky_cell_and_a_pit_loses(page_of):
    page = page_of("graph", HOLES)
    expect(page.locator("#goal")).to_have_text("Tilt red into any hole. Keep blue out. Avoid the pits.")
    expect(page.locator("#tile-legend li")).to_contain_text(["hole: ", "pit: ", "sticky cell: "])
    press(page, "D")
    says(page, "a marble falls into a pit")
    press(page, "R")
    places = "Board: red at r0c2, blue at r2c4; hole at r0c4, r2c2; pit at r1c0; sticky cell at r0c2"
    expect(page.locator("#board")).to_have_attribute("aria-label", places)
    press(page, "L")
    says(page, "a blue marble drops")
    press(page, "R")
    says(page, "Escaped in 2 tilts: optimal")


def test_a_target_game_is_won_and_never_speaks_of_holes(page_of):
    page = page_of("graph", TARGETS)
    expect(page.locator("#tile-legend li")).to_have_count(4)
    for _ in range(int(page.inner_text("#status").split()[0])):
        press(page, "s")
    says(page, "Won in")
    expect(page.locator(".marble:not(.dropped)")).to_have_count(3)
    words = page.inner_text("#explorer").lower()
    assert [word for word in ["hole", "escap", "without it"] if word in words] == []


def test_a_plain_board_has_no_legend(page_of):
    page = page_of("graph", PLAIN)
    expect(page.locator("#board")).to_have_attribute("aria-label", "Board: red at r0c0, blue at r2c0; hole at r2c2")
    expect(page.locator("#tile-legend")).to_be_hidden()


def test_a_pack_tells_the_rules_of_just_its_tiles(page_of):
    page = page_of("select", PLAIN, HOLES)
    rules = ["Every red marble must drop", "rolls onto a pit", "sticky cell stops there"]
    expect(page.locator("#pack-legend li")).to_contain_text(rules)
    expect(page.locator("#pack-legend li")).to_have_count(3)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#sheet .legend li")).to_contain_text(rules)
    for symbol, count in {"O": 3, "X": 1, "S": 1, "R": 2}.items():
        expect(page.locator(f"#sheet figure .sheet-{symbol}")).to_have_count(count)
    page.locator("#pack-levels button").nth(1).click()
    expect(page.locator("#tile-legend li")).to_contain_text(rules)
    press(page, "R", "R")
    says(page, "That is the fewest possible")


def test_a_pack_of_target_games_never_speaks_of_holes(page_of):
    assert "hole" not in page_of("select", TARGETS).inner_text(".pack")


def test_a_report_opens_its_boards_with_their_tiles(tiltgraph, visit, tmp_path):
    tiltgraph("analyze", "-", "-o", tmp_path, boards=text_of(PLAIN) + text_of(TARGETS))
    page = visit(tmp_path / "report.html", "#board=2")
    expect(page.locator("#table-legend li")).to_have_count(5)
    expect(page.locator("td.column-moves_without_blue", has_text="has targets")).to_have_count(1)
    page.click("#mode")
    assert Editor(page).grid == TARGETS


def test_the_keys_put_down_every_tile(page_of):
    editor = Editor(page_of("edit", PLAIN))
    editor.press("ArrowUp", "o")
    assert editor.grid == "RO./.#./B.."
    editor.press("ArrowRight", "h", "ArrowDown", "x", "ArrowDown", "ArrowLeft", "ArrowLeft", "s")
    assert editor.grid == "R../.#./B../+/.OO/.#X/S.."
    editor.press("ArrowUp", "1")
    editor.says("both holes and targets")
    editor.press("ArrowUp", "ArrowRight", "2", "ArrowRight", "3")
    assert editor.grid == "R../.#./B../+/.b*/r#X/S.."
    editor.says("Unsolvable.")
    expect(editor.page.locator("#advice-title")).to_have_text("Repairs")
    editor.page.reload()
    expect(editor.page.locator("#draft-text")).to_have_value(text_of("R../.#./B../+/.b*/r#X/S.."))
    expect(editor.page).to_have_url(re.compile("#draft=25-Ree-eXe-Bee-T-ebA-rXP-See&level=1$"))


def test_the_pointer_stacks_moves_and_erases(page_of):
    editor = Editor(page_of("edit", PLAIN, **PHONE))
    editor.page.get_by_label("Sticky cell").check()
    editor.click(0, 0)
    assert editor.grid == "R../.#./B.O/+/S../.#./..."
    expect(editor.page.locator("#cursor-note")).to_have_text("r0c0: red on the sticky cell")
    editor.click(0, 0)
    editor.drag((0, 0), (0, 2))
    assert editor.grid == "R../.#./B.O/+/..S/.#./..."
    editor.drag((2, 0), (0, 2))
    editor.drag((0, 0), (2, 2))
    assert editor.grid == "R.B/.#./..O/+/..S/.#./..."
    editor.page.get_by_label("Erase").check()
    editor.click(0, 2)
    assert editor.grid == "R../.#./..O/+/..S/.#./..."
    editor.click(0, 2)
    expect(editor.page).to_have_url(re.compile("#draft=11-Ree-eXe-eeO&level=1$"))
    assert editor.page.evaluate("explorer.scrollWidth <= innerWidth")


def test_the_overlay_tells_a_marble_from_the_tile_under_it(page_of, tiltgraph):
    editor = Editor(page_of("edit", TARGETS))
    rows = list(csv.DictReader(io.StringIO(tiltgraph("tweak", "--format", "csv", boards=text_of(TARGETS)))))
    for kind in ["blue", "sticky"]:
        expected = {row["cell"]: row["moves"] or "×" for row in rows if (row["edit"], row["from"]) == (kind, "r0c2")}
        editor.click(0, 2)
        assert editor.marks(len(expected)) == expected
    editor.page.locator("#advice button").first.click()
    assert editor.grid in {row["grid"] for row in rows}


def test_both_layers_turn_resize_and_go_through_text(page_of, tiltgraph):
    editor = Editor(page_of("edit", PLAIN))
    editor.paste(text_of("R.#/..B/+/S../.rS"))
    editor.page.click("#rotate")
    assert editor.grid == ".R/../B#/+/.S/r./S#"
    editor.page.click("#mirror")
    assert editor.grid == "R./../#B/+/S./.r/#S"
    editor.page.fill("#draft-rows", "2")
    editor.press("Enter")
    assert editor.grid == "R./B./+/S./Sr"
    text = editor.page.input_value("#draft-text")
    assert text == tiltgraph("select", boards=text)
    editor.paste(text_of("R.../.#../..../+/...r/.#../S..."))
    editor.page.click("#tidy")
    assert editor.grid == "R.../.##./..../+/...r/.##./S..."


@pytest.mark.parametrize(
    ("link", "message"),
    [("RX-T-eS", "on a wall"), ("Re-T-re", "won before any tilt"), ("Re-T-e", "damaged"), ("Re-T-er-ee", "damaged")],
)
def test_a_bad_link_says_why(page_of, link, message):
    Editor(page_of("edit", PLAIN, fragment=f"#draft={link}")).says(message)
