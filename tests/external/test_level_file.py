"""The editor on a whole level file, in a real browser."""

import csv
import io
import shlex

import pytest
from playwright.sync_api import expect
from test_editor import PHONE, Editor

DESKTOP = {"viewport": {"width": 1400, "height": 900}}


def has_levels(page, *names):
    expect(page.locator("#file-levels b")).to_have_text([f"{at}. {name}" for at, name in enumerate(names, 1)])


def rename(page, name):
    page.fill("#draft-name", name)
    page.keyboard.press("Enter")


def downloaded(page, button="#download-file"):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text()


def another_tab(page, fragment=""):
    tab = page.context.new_page()
    tab.goto(page.url.partition("#")[0] + fragment)
    return tab


def pick(page, name, content):
    page.set_input_files("#file-picker", {"name": name, "mimeType": "text/plain", "buffer": content})


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_ten_levels_outlast_a_closed_tab_and_have_the_figures_of_analyze(tiltgraph, visit, tmp_path, screen):
    tiltgraph("edit", "-o", tmp_path / "editor.html")
    page = visit(tmp_path / "editor.html", **screen)
    expect(page.locator("#draft-board")).to_be_in_viewport(ratio=1)
    walls = [(1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (2, 5), (3, 3), (3, 5), (4, 5), (5, 3)]
    for number, wall in enumerate(walls):
        if number == 5:
            closed, page = page, another_tab(page)
            closed.close()
        editor = Editor(page)
        if not page.is_visible("#new-level"):
            page.click("#file-title")
        page.click("#new-level" if number else "#delete-level")
        page.fill("#draft-name", f"step {number}")
        editor.click(*wall)
    has_levels(page, *(f"step {number}" for number in range(10)))
    tiltgraph("analyze", "-", "-o", tmp_path / "report", boards=downloaded(page))
    rows = list(csv.DictReader(io.StringIO((tmp_path / "report/boards.csv").read_text())))
    strands = {True: "can strand", False: "never strands"}
    figures = [
        f"{r['moves']} tilts · {r['tier']}, {r['difficulty']} · {strands[r['moves_to_strand'] != '']}" for r in rows
    ]
    expect(page.locator("#file-levels .note")).to_have_text(figures)
    expect(page.locator("#file-curve circle")).to_have_count(10)
    assert len(set(figures)) > 1
    assert page.evaluate("explorer.scrollWidth <= innerWidth")


def test_the_list_and_the_drawing_share_a_history_and_columns_follow_their_level(write, visit):
    original = "name,grid,author\none,R.O/...,Ann\ntwo,R../.#./..O,Bo\nthree,R#O/...,Cy\n"
    page = visit(write(original), **DESKTOP)
    expect(page.get_by_label("author")).to_have_value("Ann")
    page.click("#duplicate-level")
    page.click("#mirror")
    expect(page.locator("#file-levels .warning").nth(1)).to_have_text("same as level 1")
    rename(page, "zero, really")
    page.click("#level-down")
    page.click("#file-levels li:last-child")
    page.click("#delete-level")
    changed = downloaded(page)
    assert changed == 'name,grid,author\none,R.O/...,Ann\ntwo,R../.#./..O,Bo\n"zero, really",O.R/...,Ann\n'
    for button, text in [("#undo-edit", original), ("#redo-edit", changed)]:
        for _ in range(5):
            page.click(button)
        assert downloaded(page) == text


def test_a_new_version_and_another_file_lose_no_work(write, visit):
    page = visit(write(), **DESKTOP)
    rename(page, "mine")
    write("name,grid\nnew,R..O\n")
    page.reload()
    has_levels(page, "mine", "two", "three")
    page.click("#open-new-version")
    has_levels(page, "new")
    pick(page, "other.txt", "; größe\n1 2\nRO\n".encode("utf-16"))
    has_levels(page, "größe")
    pick(page, "old.txt", "; größe\n1 2\nRO\n".encode("latin-1"))
    expect(page.locator("#file-note")).to_contain_text("encoding")
    page.reload()
    has_levels(page, "größe")
    page.click("#other-work summary")
    page.locator("#other-work li", has_text="3 levels").get_by_text("Open").click()
    has_levels(page, "mine", "two", "three")


@pytest.mark.parametrize(
    ("release", "names", "linked_grid"),
    [
        ("0.3", ["renamed", "thaw", "two holes"], "R..B/..#./+/.S../.r#b"),
        ("0.4", ["first", "renamed"], "..R/.../+/$../.../+/|_./..."),
    ],
)
def test_work_and_a_link_stored_by_a_release_still_open(write, visit, project, release, names, linked_grid):
    stored = project / "tests/stored" / release
    page = visit(write(), **DESKTOP)
    page.evaluate("work => localStorage.setItem('tiltgraph-work:1-2', work)", (stored / "editor-work.json").read_text())
    page.reload()
    page.click("#other-work summary")
    page.locator("#other-work li").get_by_text("Open").click()
    has_levels(page, *names)
    assert downloaded(page) == (stored / "editor-download.csv").read_text()
    linked = visit(write(), (stored / "editor-link.txt").read_text().strip(), **DESKTOP)
    assert Editor(linked).grid == linked_grid


def test_a_dropped_file_says_what_is_not_read(write, visit):
    page = visit(write(), **DESKTOP)
    page.evaluate("""() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["name,grid\\ngood,R.O\\nbad,R?O\\ndraft,R..\\n"], "dropped.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""")
    has_levels(page, "good", "bad", "draft")
    expect(page.locator("#file-unread")).to_contain_text("Line 3, open as a draft in level 2")


def test_each_kept_file_is_downloaded_unchanged(tiltgraph, visit, project, tmp_path):
    kept = project / "tests/kept"
    files = [line.split("\t") for line in (kept / "options.tsv").read_text().splitlines()[1:]]
    (tmp_path / "sjis.txt").write_bytes("; 表\r1 3\rR.O\r".encode("shift_jis"))
    (tmp_path / "wide.csv").write_bytes("name\tgrid\né\tR.O/...".encode("utf-16"))
    for name, options in [*files, (tmp_path / "sjis.txt", "--encoding shift_jis"), (tmp_path / "wide.csv", "")]:
        file = kept / name
        tiltgraph("edit", file, *shlex.split(options), "-o", tmp_path / "editor.html")
        page = visit(tmp_path / "editor.html", **DESKTOP)
        for _ in ["the page's own file", "the same file, picked"]:
            with page.expect_download() as download:
                page.click("#download-file")
            assert (download.value.suggested_filename, download.value.path().read_bytes()) == (
                file.name,
                file.read_bytes(),
            )
            pick(page, file.name, file.read_bytes())
            expect(page.locator("#file-note")).to_contain_text("Opened")


def test_own_columns_are_typed_in_and_an_empty_row_is_drawn(write, visit):
    page = visit(write("name;grid;Moves\none;R.O/...;1,50\nplanned;;\n"), **DESKTOP)
    page.get_by_label("Moves").fill("par; 6")
    page.click("#file-levels li:last-child")
    expect(page.get_by_label("Moves")).to_have_value("")
    Editor(page).paste("2 2\nR.\n.O\n")
    page.get_by_label("Moves").fill("2")
    page.keyboard.press("Enter")
    page.reload()
    assert downloaded(page) == 'name;grid;Moves\none;R.O/...;"par; 6"\nplanned;R./.O;2\n'


def test_a_change_that_the_file_cannot_take_is_said_at_once(write, visit):
    page = visit(write('solve(["R.O", "..."])\n'), **DESKTOP)
    page.click("#duplicate-level")
    expect(page.locator("#file-refusal")).to_contain_text("to add a level takes a file of records")
    assert downloaded(page, "#download-new-file") == "2 3\nR.O\n...\n\n2 3\nR.O\n...\n"
    page.click("#undo-in-list")
    expect(page.locator("#file-refusal")).to_be_hidden()
    page.click("#mirror")
    assert downloaded(page) == 'solve(["O.R", "..."])\n'


def test_a_tab_that_has_missed_a_change_keeps_both_versions(write, visit):
    first = visit(write(), **DESKTOP)
    first.add_init_script(
        "for (const type of ['storage', 'focus']) addEventListener(type, (it) => it.stopImmediatePropagation())"
    )
    first.reload()
    rename(first, "shared")
    second = another_tab(first)
    rename(second, "second")
    rename(first, "first")
    expect(first.locator("#file-note")).to_contain_text("Another tab")
    second.reload()
    has_levels(second, "second", "two", "three")
    first.click("#other-work summary")
    first.locator("#other-work li").get_by_text("Open").click()
    has_levels(first, "second", "two", "three")


def test_full_storage_is_said_to_be(write, visit):
    page = visit(write(), **DESKTOP)
    page.evaluate("""() => {
      for (let size = 1 << 23; size >= 1; size >>= 1) try { localStorage.setItem(size, "x".repeat(size)); } catch {}
    }""")
    rename(page, "mine")
    expect(page.locator("#not-stored")).to_be_visible()
    expect(page.locator("#not-stored")).to_contain_text("Forget")
    assert "mine" in downloaded(page)


def test_a_copied_link_adds_a_level_once(write, visit):
    page = visit(write(), permissions=["clipboard-read", "clipboard-write"], **DESKTOP)
    page.click("#copy-link")
    expect(page.locator("#link-note")).to_contain_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    rename(page, "mine")
    tab = another_tab(page, "#" + link.partition("#")[2])
    has_levels(tab, "mine", "one", "two", "three")
    tab.reload()
    has_levels(tab, "mine", "one", "two", "three")


def test_unused_text_is_not_exported_and_stays_with_its_board(write, visit):
    page = visit(write(), **DESKTOP)
    page.fill("#draft-text", "1 4\nR..O")
    page.locator("#draft-board").press("ArrowRight")
    page.locator("#draft-board").press("w")
    drawn = downloaded(page, "#download-draft")
    assert drawn.startswith("; one\n1 3\n") and "#" in drawn
    page.get_by_text("Bring it back").click()
    expect(page.locator("#draft-text")).to_have_value("1 4\nR..O")
    page.click("#file-levels li:last-child")
    expect(page.locator("#draft-note")).to_be_empty()
    assert downloaded(page, "#download-draft") == "; three\n1 3\nR#O\n"


def test_an_unfinished_draft_is_pasted_back(write, visit):
    editor = Editor(visit(write(), **DESKTOP))
    editor.page.get_by_label("Erase").check()
    editor.click(0, 2)
    text = downloaded(editor.page, "#download-draft")
    editor.page.click("#new-level")
    editor.paste(text)
    assert editor.grid == "R.."


def test_two_thousand_levels_are_all_rated(write, visit, tiltgraph):
    page = visit(
        write(tiltgraph("generate", "--size", "7x7", "--count", 2000, "--seed", 1, "--format", "csv")), **DESKTOP
    )
    page.click("#new-level")
    expect(page.locator("#file-note")).to_contain_text("limit")
    expect(page.locator("#file-levels .note").last).not_to_have_text("…", timeout=60_000)
