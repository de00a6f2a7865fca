"""The editor's work under old addresses, other tabs and opened files."""

import pytest
from conftest import LEVELS
from playwright.sync_api import expect
from test_editor import Editor
from test_level_file import DESKTOP, another_tab, downloaded, has_levels, pick, rename

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"], **DESKTOP}
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def stored(page):
    return page.evaluate("({ ...localStorage })")


def test_an_old_address_adds_no_level_unasked(write, visit):
    page = visit(write(), **DESKTOP)
    page.click("#file-levels li:nth-child(2)")
    write(LEVELS.replace("two", "second"))
    page.reload()
    has_levels(page, "one", "second", "three")
    expect(page.locator("#draft-name")).to_have_value("second")
    bookmark = page.url
    page.click("#delete-level")
    page.goto(bookmark)
    expect(page.locator("#file-note")).to_contain_text("no longer has it")
    assert downloaded(page) == "name,grid,author\none,R.O,Ann\nthree,R#O,Cy\n"
    page.go_back()
    has_levels(page, "one", "three")
    page.goto(bookmark)
    page.get_by_role("button", name="Add it").click()
    has_levels(page, "one", "three", "second")


def test_looking_stores_nothing_and_an_idle_tab_catches_up(write, visit):
    first = visit(write(), **DESKTOP)
    first.click("#file-levels li:nth-child(3)")
    first.reload()
    expect(first.locator("#draft-name")).to_have_value("three")
    assert stored(first) == {}
    second = another_tab(first)
    second.click("#new-level")
    has_levels(first, "one", "Untitled", "two", "three")
    rename(second, "new")
    second.close()
    has_levels(first, "one", "new", "two", "three")
    before = stored(first)
    first.click("#file-levels li:first-child")
    assert stored(first) == before
    has_levels(another_tab(first), "one", "new", "two", "three")


def test_typed_text_is_in_the_download_and_the_link_or_stops_them(write, visit):
    page = visit(write(), **CLIPBOARD)
    page.fill("#draft-text", "1 4\nR..O")
    assert "one,R..O,Ann" in downloaded(page)
    page.fill("#draft-text", "1 5\nR...O")
    page.click("#copy-link")
    expect(page.locator("#link-note")).to_contain_text("not this page")
    assert page.evaluate("navigator.clipboard.readText()").endswith("draft=5-ReeeO")
    page.fill("#draft-text", "nonsense")
    for button, note in [("#download-file", "#file-note"), ("#copy-link", "#link-note")]:
        page.click(button)
        expect(page.locator(note)).to_contain_text("no board")


def test_a_paste_adds_a_level_or_fills_a_blank_one(write, visit):
    page = visit(write(), **DESKTOP)
    page.evaluate(PASTE, "; pasted\n1 4\nR..O\n")
    expect(page.locator("#file-note")).to_contain_text("added")
    page.click("#new-level")
    page.evaluate(PASTE, "; filled\n1 2\nRO\n")
    has_levels(page, "one", "pasted", "filled", "two", "three")


def test_a_double_click_or_a_held_key_deletes_one_level(write, visit):
    page = visit(write(), **DESKTOP)
    page.dblclick("#delete-level")
    has_levels(page, "two", "three")
    for _ in range(3):
        page.keyboard.down("Enter")
    has_levels(page, "three")


def test_an_opened_file_is_stored_only_once_it_changes(write, visit):
    page = visit(write(), **DESKTOP)
    for name in "abcd":
        pick(page, "other.txt", f"; {name}\n1 2\nRO\n".encode())
        has_levels(page, name)
    assert stored(page) == {}
    page.click("#other-work summary")
    expect(page.locator("#other-work li")).to_have_count(0)
    rename(page, "mine")
    has_levels(another_tab(page), "mine")


@pytest.mark.parametrize("width", [390, 1280, 1440])
def test_nothing_of_the_editor_is_cut_off(tiltgraph, visit, tmp_path, width):
    tiltgraph("edit", "data/lessons.txt", "-o", tmp_path / "editor.html")
    page = visit(tmp_path / "editor.html", viewport={"width": width, "height": 844})
    for control in ["#draft-name", "#copy-link", "#advice-list table"]:
        expect(page.locator(control)).to_be_visible()
    assert page.locator("#advice-list .figures").evaluate("it => it.scrollWidth <= it.clientWidth")
    if not page.is_visible("#new-level"):
        page.click("#file-title")
    page.click("#new-level")
    page.get_by_label("Target for red").check()
    Editor(page).click(2, 3)
    status = page.locator("#draft-status")
    expect(status).to_contain_text("Not a board yet: with the tile at r5c5,")
    assert status.evaluate("it => it.scrollHeight <= it.clientHeight")


def test_a_typed_board_counts_before_another_level_and_a_reload(write, visit):
    page = visit(write(), **DESKTOP)
    page.fill("#draft-text", "1 4\nR..O")
    page.click("#file-levels li:last-child")
    page.fill("#draft-text", "1 2\nOR")
    page.reload()
    assert downloaded(page) == LEVELS.replace("R.O,", "R..O,").replace("R#O", "OR")


def test_a_tab_that_follows_work_on_an_old_file_still_offers_the_new(write, visit):
    old = visit(write(), **DESKTOP)
    has_levels(old, "one", "two", "three")
    write(LEVELS + "four,RO,Di\n")
    new = another_tab(old)
    has_levels(new, "one", "two", "three", "four")
    rename(old, "mine")
    has_levels(new, "mine", "two", "three")
    rename(new, "mine again")
    new.reload()
    expect(new.locator("#new-version")).to_be_visible()


def test_another_tab_neither_hides_nor_forgets_work_in_silence(write, visit):
    first = visit(write(), **DESKTOP)
    rename(first, "mine")
    second = another_tab(first)
    second.set_viewport_size(DESKTOP["viewport"])
    rename(second, "theirs")
    has_levels(first, "theirs", "two", "three")
    expect(first.locator("#undo-edit")).to_have_attribute("aria-disabled", "true")
    second.click("#other-work summary")
    second.click("#open-original")
    third = another_tab(first)
    has_levels(third, "theirs", "two", "three")
    for words in ["Forget", "Forget for good?"]:
        second.get_by_role("button", name=words).press("Enter")
    expect(first.locator("#not-stored")).to_be_visible()
    rename(first, "kept")
    has_levels(another_tab(first), "kept", "two", "three")
