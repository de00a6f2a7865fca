"""The editor in a real browser. Its numbers are held against those of `tiltgraph tweak`."""

import csv
import io

import pytest
from playwright.sync_api import expect

DRAFT = "#######/#R#...#/#....B#/#.....#/#.O.#.#/#.....#/#######"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
HOSTILE = "</textarea><img src=x onerror=alert(1)>"
# Keeps on each canvas what is written on it, and where.
RECORD_TEXT = """const write = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y, width) {
  (this.canvas.written ??= []).push([text, x / this.canvas.width, y / this.canvas.height]);
  write.call(this, text, x, y, width);
};"""


class Editor:
    def __init__(self, page):
        self.page = page
        page.evaluate(f"() => {{ {RECORD_TEXT} }}")
        expect(page.locator("#draft-board canvas")).to_be_visible()

    @property
    def grid(self):
        lines = self.page.input_value("#draft-text").splitlines()
        return "/".join(line for line in lines if line[0] not in ";123456789")

    def size(self):
        rows = self.grid.partition("/+/")[0].split("/")
        return len(rows), len(rows[0])

    def pixel(self, row, col):
        self.page.locator("#draft-board").scroll_into_view_if_needed()
        box = self.page.locator("#draft-board").bounding_box()
        side = box["width"] / self.size()[1]
        return box["x"] + side * (col + 0.5), box["y"] + side * (row + 0.5)

    def click(self, row, col):
        self.page.mouse.click(*self.pixel(row, col))

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end))
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def paste(self, text):
        self.page.fill("#draft-text", text)
        self.page.click("#use-text")

    def says(self, text):
        expect(self.page.locator("#draft-status")).to_contain_text(text)

    def marks(self, count):
        """What the picture has written on its cells, once there are so many."""
        written = "document.querySelector('#draft-board canvas').written"
        self.page.wait_for_function(f"() => {written}?.length === {count}")
        rows, cols = self.size()
        return {f"r{int(y * rows)}c{int(x * cols)}": text for text, x, y in self.page.evaluate(written)}


@pytest.fixture
def edit(tiltgraph, visit, tmp_path):
    def open_editor(board=DRAFT, fragment="", **options):
        tiltgraph("edit", "-", "-o", tmp_path / "editor.html", boards=board.replace("/", "\n"))
        return Editor(visit(tmp_path / "editor.html", fragment, **options))

    return open_editor


@pytest.fixture
def tweaked(tiltgraph):
    def marks(grid, column, piece=""):
        table = csv.DictReader(io.StringIO(tiltgraph("tweak", "--format", "csv", boards=grid.replace("/", "\n"))))
        return {row["cell"]: row[column] or "–" if row["moves"] else "×" for row in table if row["from"] == piece}

    return marks


@pytest.mark.parametrize("column", ["moves", "optimal_solutions", "unsolvable_states", "moves_to_strand"])
def test_the_overlay_has_the_numbers_of_tweak(edit, tweaked, column):
    editor = edit()
    editor.page.select_option("#overlay-measure", column)
    editor.click(2, 2)
    expected = tweaked(editor.grid, column)
    assert editor.marks(22) == expected
    assert len(set(expected.values())) > 2
    for piece in [(1, 1), (2, 5), (4, 2)]:
        editor.click(*piece)
        assert editor.marks(19) == tweaked(editor.grid, column, "r{}c{}".format(*piece))
        editor.press("Escape")


def test_a_large_board_fills_in_from_a_worker(edit, tweaked, tiltgraph):
    board = tiltgraph("generate", "--size", "30x30", "--walls", 0.2, "--moves", "8..", "--seed", 1)
    editor = edit(board)
    with editor.page.expect_worker():
        editor.page.click("#mirror")
    expected = tweaked(editor.grid, "moves")
    assert editor.marks(len(expected)) == expected


def test_painting_and_dragging_with_undo_and_redo(edit):
    editor = edit()
    editor.says("3 tilts · easy")
    editor.click(2, 2)
    editor.says("11 tilts")
    expect(editor.page.locator("#graph-note")).not_to_be_empty()
    editor.drag((5, 1), (5, 5))
    editor.drag((2, 5), (3, 3))
    painted = "#######/#R#...#/#.#...#/#..B..#/#.O.#.#/#######/#######"
    assert editor.grid == painted
    editor.drag((3, 3), (0, 0))
    assert editor.grid == painted
    editor.press("z", "Control+z", "z", "z")
    assert editor.grid == DRAFT
    editor.press("y", "Control+Shift+z", "Control+y")
    assert editor.grid == painted


def test_the_keyboard_alone_edits_and_plays(edit):
    editor = edit()
    editor.press("Space", "ArrowDown", "Space", "ArrowRight", "Enter", "ArrowRight", "r", "ArrowDown", "o")
    assert editor.grid == "#######/#.#...#/#R#R.B#/#..O..#/#...#.#/#.....#/#######"
    editor.press("ArrowUp", "Delete", "e", "ArrowDown")
    expect(editor.page.locator("#played")).to_have_text("Played: D")
    editor.press("e", "ArrowUp", "w")
    assert editor.grid == "#######/#.##..#/#R#..B#/#..O..#/#...#.#/#.....#/#######"


def test_taps_on_a_phone(edit):
    editor = edit(**PHONE)
    for cell in [(2, 2), (1, 1), (5, 5)]:
        editor.page.touchscreen.tap(*editor.pixel(*cell))
    editor.page.get_by_label("Blue", exact=True).tap()
    editor.page.touchscreen.tap(*editor.pixel(3, 3))
    assert editor.grid == "#######/#.#...#/#.#..B#/#..B..#/#.O.#.#/#....R#/#######"
    assert editor.page.evaluate("explorer.scrollWidth <= innerWidth")


def test_rotate_mirror_resize_and_tidy(edit, tiltgraph):
    editor = edit("#####/#R.O#/#B#.#/#####")
    editor.page.click("#rotate")
    assert editor.grid == "####/#BR#/##.#/#.O#/####"
    editor.page.click("#mirror")
    assert editor.grid == "####/#RB#/#.##/#O.#/####"
    for box, count in [("#draft-cols", "6"), ("#draft-rows", "6"), ("#draft-rows", "999")]:
        editor.page.fill(box, count)
        editor.press("Enter")
    assert editor.grid == "######/#RB..#/#.#..#/#O...#/#....#/######"
    editor.paste(DRAFT)
    tidied = tiltgraph("select", "--tidy", boards=editor.grid.replace("/", "\n")).split()[-7:]
    assert editor.grid != "/".join(tidied)
    editor.page.click("#tidy")
    assert editor.grid == "/".join(tidied)


def test_an_illegal_draft_says_what_is_missing_and_outlasts_a_reload(edit):
    editor = edit()
    editor.page.get_by_label("Erase").check()
    editor.click(4, 2)
    editor.page.reload()
    editor.says("no hole")
    assert editor.grid == DRAFT.replace("O", ".")
    editor.press("e")
    expect(editor.page.locator("#draft-board")).to_be_visible()
    link = "#" + editor.page.url.partition("#")[2]
    other = edit("1 2/RO", link)
    other.page.get_by_role("button", name="Add it").click()
    assert other.grid == editor.grid


def test_a_damaged_link_is_said_to_be(edit):
    editor = edit(fragment="#draft=XXXX-XRO")
    editor.says("damaged")
    assert editor.grid == DRAFT


def test_text_goes_in_and_out(edit, tiltgraph):
    editor = edit(permissions=["clipboard-read", "clipboard-write"])
    for text in ['board = ["R..#", ".#.B", "..O."]', "R,.,.,#\n.,#,.,B\n.,.,O,.", '[{\n"grid": "R..#/.#.B/..O."\n}]']:
        editor.page.click("#mirror")
        editor.paste(text)
        assert editor.grid == "R..#/.#.B/..O."
    expect(editor.page.locator("#draft-note")).to_be_empty()
    editor.paste("Try this one:\nR..#\n.#.B\n.O..")
    assert editor.grid == "R..#/.#.B/.O.."
    editor.paste("2 3\nR..\n...")
    editor.says("no hole")

    text = f"; {HOSTILE}\n1 4\nBR.O\n"
    editor.paste(text)
    expect(editor.page.locator("#level-name")).to_have_text(HOSTILE)
    with editor.page.expect_download() as download:
        editor.page.click("#download-draft")
    assert download.value.path().read_text() == text == tiltgraph("select", boards=text)
    editor.page.click("#copy-draft")
    expect(editor.page.locator("#draft-note")).to_have_text("Copied.")
    editor.page.click("#rotate")
    editor.press("Control+v")
    assert editor.grid == "BR.O"


def test_advice_is_that_of_tweak_and_makes_its_edit(edit, tiltgraph):
    editor = edit()
    lines = tiltgraph("tweak", boards=DRAFT.replace("/", "\n")).partition("Longer")[2].splitlines()
    expected = [line.split("  ")[1] for line in lines if line.startswith("  ")]
    expect(editor.page.locator("#advice button")).to_have_text(expected)
    editor.page.get_by_role("button", name="wall at r2c2").first.click()
    editor.says("11 tilts")


def test_an_unsolvable_board_of_a_report_is_explained_repaired_and_remembered(tiltgraph, visit, tmp_path):
    tiltgraph("analyze", "-", "-o", tmp_path, boards="1 3\nR#O\n1 3\nR.O\n")
    page = visit(tmp_path / "report.html", "#board=1")
    expect(page.locator("#advice-title")).to_contain_text("walled off")
    page.get_by_role("button", name="floor at r0c1").click()
    Editor(page).says("1 tilt")
    page.click("#close")
    assert "draft" not in page.url
    page.get_by_role("button", name="Board 1").first.click()
    page.click("#mode")
    assert Editor(page).grid == "R.O"


def test_typed_text_and_cut_off_pieces_are_not_lost(edit):
    editor = edit()
    editor.page.fill("#draft-text", "; half typed")
    editor.page.click("#mirror")
    editor.press("z")
    editor.page.get_by_text("Bring it back").click()
    expect(editor.page.locator("#draft-text")).to_have_value("; half typed")
    editor.page.fill("#draft-text", "")
    editor.page.fill("#draft-cols", "5")
    editor.press("Enter")
    assert editor.grid == "#####/#R#.#/#..B#/#...#/#.O.#/#...#/#####"
    editor.press("Control+z")
    assert editor.grid == DRAFT


def test_a_link_of_an_earlier_release_opens(edit, project):
    editor = edit(fragment=(project / "tests/stored/0.2/editor-link.txt").read_text().strip())
    assert (editor.grid, editor.page.inner_text("#level-name")) == ("#####/#R.B#/#.#.#/#O..#/#####", "a & b")


def test_edits_outlast_an_address_that_cannot_be_written(edit):
    editor = edit()
    editor.page.evaluate("() => { history.replaceState = () => { throw new Error('too often'); }; }")
    editor.click(2, 2)
    editor.says("11 tilts")


@pytest.mark.parametrize(
    ("link", "warning"), [("23-XXXXX-XROeX-XeeeX", "damaged"), ("23", "damaged"), ("XXXXX-XROeX-XeeeX", "cut short")]
)
def test_a_link_that_is_cut_after_a_row_is_noticed(edit, link, warning):
    expect(edit(fragment=f"#draft={link}").page.locator("#explorer")).to_contain_text(warning)


def test_a_typed_size_counts_and_a_border_with_a_hole_is_kept(edit):
    editor = edit("4 5/#####/#R..#/#...#/##O##")
    editor.page.fill("#draft-rows", "5")
    editor.click(1, 2)
    assert editor.grid == "#####/#R..#/#...#/#...#/##O##"
    expect(editor.page.locator("#row-numbers span")).to_have_text(list("01234"))


def test_a_phone_shows_board_and_tools_together_and_only_taps_edit(edit):
    editor = edit(**{**PHONE, "viewport": {"width": 360, "height": 640}})
    for part in ["#draft-board", "#edit-tools"]:
        expect(editor.page.locator(part)).to_be_in_viewport(ratio=0.99)
    screen = editor.page.context.new_cdp_session(editor.page)
    pan, pinch = [[(3, 2)], [(3, 3)], [(3, 4)]], [[(3, 2)], [(3, 2), (3, 4)]]
    for tool, gesture in [("Wall", pan), ("Blue", pan), ("Blue", pinch)]:
        editor.page.get_by_label(tool, exact=True).check()
        for cells, kind in zip(gesture, ["touchStart", "touchMove", "touchMove"]):
            points = [dict(zip("xy", editor.pixel(*cell)), id=finger) for finger, cell in enumerate(cells)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert editor.grid == DRAFT
