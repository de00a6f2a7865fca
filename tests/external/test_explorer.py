"""The explorer, where one board is played beside its state graph, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

ARROWS = {"D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight", "U": "ArrowUp"}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
HOSTILE = "</script><img src=x onerror=alert(1)>"
# Holds back what the page sends to its worker, until the test calls release().
HOLD_WORKER = """const send = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) { window.release = () => send.call(this, message); };"""


@pytest.fixture(scope="module")
def pages(tiltgraph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorer")
    for name, board in [("first", 1), ("eleven", 10), ("four", 15)]:
        tiltgraph("graph", "data/lessons.txt", "--board", board, "-o", folder / f"{name}.html")
    tiltgraph("graph", "data/lessons.txt", "--board", 1, "--no-spoilers", "-o", folder / "unspoiled.html")
    tiltgraph("graph", "data/longest-10x10.txt", "--board", 1, "-o", folder / "long.html")
    large = tiltgraph("generate", "--size", "80x80", "--walls", 0.2, "--moves", "5..", "--seed", 1)
    for name, board in [
        ("large", large),
        ("lanes", "3 4\nR..O\n.#..\n.R..\n"),
        ("tiny", f"; {HOSTILE}\n1 2\nRO\n"),
    ]:
        tiltgraph("graph", "-", "-o", folder / f"{name}.html", boards=board)
    tiltgraph("analyze", "data/lessons.txt", "-o", folder)
    return folder


@pytest.fixture
def explore(visit, pages):
    def open_page(name, fragment="", **options):
        page = visit(pages / f"{name}.html", fragment, **options)
        expect(page.locator("#board canvas")).to_be_visible()
        return page

    return open_page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(ARROWS.get(key, key))


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def middle(page, selector):
    """Where an element is, once the graph has been drawn."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def depths(page):
    middle(page, "#graph")
    return [int(label) for label in page.locator("#graph-depths span").all_inner_texts()]


def touch(page, *strokes):
    """Moves a finger along each (x, y, across, down) at the same time."""
    session = page.context.new_cdp_session(page)
    for step in range(6):
        points = [{"x": x + across * step / 5, "y": y + down * step / 5} for x, y, across, down in strokes]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_solution_plays_by_arrow_keys_to_the_escape(explore):
    page = explore("eleven")
    press(page, *"s" * 11)
    solution = page.inner_text("#played").removeprefix("Played: ")
    press(page, "r")
    for played, tilt in enumerate(solution):
        says(page, f"{11 - played} tilt")
        press(page, tilt)
    says(page, "Escaped in 11 tilts: optimal")
    expect(page.locator(".marble.R:not(.dropped)")).to_have_count(0)


def test_warning_undo_hint_step_and_reset(explore):
    page = explore("first")
    expect(page.locator("#goal")).to_have_text("Tilt red into the hole. Keep blue out.")
    for key, text in [
        ("U", "Point of no return"),
        ("h", "No tilt leads to an escape"),
        ("z", "4 tilts to go"),
        ("h", "Hint: tilt right"),
        ("s", "3 tilts to go"),
        ("r", "4 tilts to go"),
        ("Backspace", "3 tilts to go"),
    ]:
        press(page, key)
        says(page, text)


def test_a_longer_escape_is_told_the_best(explore):
    page = explore("lanes")
    press(page, "D", "U", *"s" * 6)
    says(page, re.compile(r"Escaped in \d tilts: the best is 2"))


def test_a_jump_is_not_praised_and_undo_restores_the_moves(explore):
    page = explore("first")
    press(page, *"ssss")
    escape = middle(page, "#you")
    press(page, "r", "U")
    page.mouse.click(*escape)
    says(page, "reached with a jump")
    expect(page.locator("#status")).not_to_contain_text("optimal")
    press(page, "z")
    expect(page.locator("#played")).to_have_text("Played: U")


def test_a_deep_graph_fits_zooms_pans_and_finds_the_player(explore):
    page = explore("long")
    whole = depths(page)
    assert whole[0] == 0
    assert whole[-1] >= 100
    press(page, *"s" * 50, "f")
    near = depths(page)
    assert 50 in near
    assert near[-1] - near[0] < 15
    played, (x, y) = page.inner_text("#played"), middle(page, "#you")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 100, steps=4)
    page.mouse.up()
    assert middle(page, "#you")[1] == pytest.approx(y - 100, abs=1)
    press(page, "Shift+ArrowUp")
    assert middle(page, "#you")[1] == pytest.approx(y - 20, abs=1)
    assert page.inner_text("#played") == played
    press(page, "0")
    assert depths(page) == whole
    page.mouse.wheel(0, -500)
    expect(page.locator("#graph-depths span").first).not_to_have_text("0")


def test_a_pinch_zooms_and_plays_nothing(explore):
    page = explore("long", **PHONE)
    page.locator("#graph").scroll_into_view_if_needed()
    x, y = middle(page, "#graph")
    touch(page, (x, y - 20, 0, -80), (x, y + 20, 0, 80))
    assert depths(page)[-1] - depths(page)[0] < 50
    says(page, "109 tilts to go")


def test_each_marble_rolls_along_its_own_line(explore):
    page = explore("lanes")
    assert page.evaluate("document.getAnimations().length") == 0
    rolls = page.evaluate("""() => {
        document.getElementById("tilt-R").click();
        const ends = (marble) => marble.getAnimations()[0].effect.getKeyframes().map((frame) => frame.translate);
        return Array.from(document.querySelectorAll(".marble"), ends);
    }""")
    assert sorted(end.removesuffix(" 0%") for roll in rolls for end in roll) == ["0%", "100% 200%", "300%", "300% 200%"]
    assert ["100% 200%", "300% 200%"] in rolls


def test_a_blue_drop_is_shown_and_taken_back(explore):
    page = explore("first")
    start = page.get_attribute("#board", "aria-label")
    dropped = page.evaluate("""() => {
        document.getElementById("tilt-D").click();
        return document.querySelectorAll(".marble.B.dropped").length;
    }""")
    assert dropped == 1
    says(page, "a blue marble drops")
    expect(page.locator(".dropped")).to_have_count(0)
    expect(page.locator("#board")).to_have_attribute("aria-label", start)


def test_a_phone_swipes_and_its_buttons_stay_put(explore):
    page = explore("first", **PHONE)
    pad = middle(page, "#tilt-D")
    touch(page, (*middle(page, "#board"), 0, -70))
    says(page, "Point of no return")
    page.tap("#hint")
    assert middle(page, "#tilt-D") == pad
    page.tap("#undo")
    touch(page, (*middle(page, "#board"), 70, 10))
    expect(page.locator("#played")).to_have_text("Played: R")


@pytest.mark.parametrize(("width", "height"), [(320, 640), (740, 360), (568, 320), (1280, 720)])
def test_the_board_and_its_buttons_fit_the_screen(explore, width, height):
    page = explore("four", viewport={"width": width, "height": height})
    for selector in ["#board", ".pad", "#step", "#status b"]:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_latest_of_many_tilts_stay_in_view(explore):
    page = explore("long", **PHONE)
    press(page, *"s" * 109)
    says(page, "Escaped in 109 tilts: optimal")
    assert page.locator("#played").evaluate("(line) => line.scrollHeight - line.scrollTop - line.clientHeight") <= 1


@pytest.mark.parametrize(("step", "undo"), [("ы", "я"), ("Process", "Process")])
def test_the_keys_work_in_other_scripts(explore, step, undo):
    page = explore("first")
    for key, code, text in [(step, "KeyS", "3 tilts to go"), (undo, "KeyZ", "4 tilts to go")]:
        page.dispatch_event("#title", "keydown", {"key": key, "code": code})
        says(page, text)


def test_spoilers_are_hidden_until_asked(explore):
    page = explore("unspoiled")
    press(page, "U")
    says(page, "1 tilt played")
    assert not re.search("lessons.txt|to go|no return|scores|easy|medium", page.inner_text("#explorer"))
    expect(page.locator("#graph")).to_be_hidden()
    page.click("#spoilers")
    says(page, "Point of no return")
    expect(page.locator("#about")).to_contain_text("lessons.txt")
    assert depths(page)[0] == 0


def test_a_large_board_plays_while_its_graph_is_built(explore):
    page = explore("large")
    page.add_init_script(HOLD_WORKER)
    page.reload()
    expect(page.locator("#graph-note")).to_contain_text("Building")
    press(page, *"DLUR")
    says(page, "played")
    played = page.inner_text("#played")
    page.evaluate("release()")
    expect(page.locator("#graph")).to_be_visible(timeout=60_000)
    says(page, re.compile("to go|no return"))
    assert page.inner_text("#played") == played


def test_a_board_plays_where_no_worker_can_start(explore):
    page = explore("large")
    page.add_init_script("Worker = class { constructor() { throw new Error('no workers here'); } };")
    page.reload()
    expect(page.locator("#graph-note")).to_contain_text("no workers here")
    press(page, *"DLUR")
    says(page, "played")


def test_a_name_stays_text_and_a_sure_thing_has_no_odds(explore):
    page = explore("tiny")
    expect(page.locator("#title")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("#reasons")).to_contain_text("Random play cannot miss")


def test_next_previous_and_escape_go_through_a_pack(explore):
    page = explore("report", "#board=1")
    page.click("#next-level")
    expect(page.locator("#title")).not_to_contain_text("first steps")
    press(page, "p")
    expect(page.locator("#title")).to_contain_text("first steps")
    press(page, "Escape")
    expect(page.locator("#explorer")).to_be_hidden()


def test_the_second_click_of_the_double_click_that_opened_it_plays_nothing(explore):
    page = explore("report", "#board=1")
    page.mouse.move(*middle(page, "#tilt-R"))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    says(page, "4 tilts to go")
    page.dblclick("#step")
    says(page, "2 tilts to go")


def test_a_large_board_up_close_follows_red(explore):
    page = explore("large")
    expect(page.locator("#status")).to_contain_text("to go", timeout=60_000)
    page.click("#board-zoom-in")
    for _ in range(4):
        # A marble is clipped to 0.78 of its cell each way, so this is all of it.
        expect(page.locator(".marble.R")).to_be_in_viewport(ratio=0.6)
        assert page.locator(".marble.R").bounding_box()["width"] > 16
        press(page, "s")
    page.click("#board-fit")
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)


def test_what_hint_says_ends_with_the_wait_or_the_move(explore):
    page = explore("large")
    page.add_init_script(HOLD_WORKER)
    page.reload()
    page.wait_for_function("() => window.release")
    press(page, "h")
    says(page, "Building")
    page.evaluate("release()")
    expect(page.locator("#status")).to_contain_text("to go", timeout=60_000)
    expect(page.locator("#status")).not_to_contain_text("Building")
    for key in ["s", "z", "r"]:
        press(page, "h")
        says(page, "Hint")
        press(page, key)
        expect(page.locator("#status")).not_to_contain_text("Hint")


def test_plus_and_minus_on_a_german_keyboard(explore):
    page = explore("long")
    page.evaluate("() => { window.clicked = []; addEventListener('click', ({ target }) => clicked.push(target.id)); }")
    for key, code in [("+", "BracketRight"), ("-", "Slash"), ("ß", "Minus")]:
        page.dispatch_event("#title", "keydown", {"key": key, "code": code})
    assert page.evaluate("clicked") == ["zoom-in", "zoom-out"]


def test_close_fits_a_phone_and_closes_once(visit, pages):
    page = visit(pages / "report.html", **PHONE)
    page.locator("#rows .open").first.click()
    expect(page.locator("#close")).to_be_in_viewport(ratio=1)
    page.evaluate("() => { const back = history.back.bind(history); window.backs = 0; history.back = () => back(backs++); }")
    page.eval_on_selector("#close", "(close) => { close.click(); close.click(); }")
    expect(page.locator("#explorer")).to_be_hidden()
    assert page.evaluate("backs") == 1


def test_the_legend_has_the_words_and_colours_of_the_svg(explore, tiltgraph):
    svg = tiltgraph("graph", "data/longest-10x10.txt", "--board", 1, "--format", "svg")
    # An SVG lists only what it has, and that board never strands.
    svg += tiltgraph("graph", "data/lessons.txt", "--name", "a point of no return", "--format", "svg")
    page = explore("long")
    for key in page.locator("#graph-legend li").all():
        if not key.inner_text().startswith("you"):
            assert f">{key.inner_text()}</text>" in svg
            assert f'fill="{key.locator("path").get_attribute("fill")}"' in svg
    expect(page.locator("#graph-legend li")).to_have_count(10)


def test_the_role_of_blue_waits_for_a_search_that_is_larger_than_the_graph(visit, tiltgraph, tmp_path):
    tiltgraph("graph", "tests/large-without-blue.txt", "-o", tmp_path / "board.html")
    reasons = visit(tmp_path / "board.html").locator("#reasons")
    expect(reasons).to_contain_text("Without blue it would take just as many tilts.", timeout=60_000)


def test_a_half_played_board_outlasts_a_reload_other_boards_and_the_editor(tiltgraph, visit, tmp_path):
    tiltgraph("analyze", "data/lessons.txt", "-o", tmp_path)
    page = visit(tmp_path / "report.html", "#board=1&sort=board")
    page.click("#tilt-R")
    page.reload()
    expect(page.locator("#board canvas")).to_be_visible()
    for keys in ["", "np", "ee"]:
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#played")).to_have_text("Played: R")
        expect(page.locator("#status")).to_contain_text("3 tilts to go")


def test_a_tile_is_given_with_its_rule(page_of):
    expect(page_of("graph", "R..O/+/.S..").locator("#tile-legend")).to_contain_text("sticky cell: ")


def test_a_large_board_opens_whole_on_a_phone_and_a_marble_drops_in_view(page_of):
    rows = ["R" + "." * 29, *["." * 30] * 28, "." * 27 + "B.O"]
    page = page_of("graph", "/".join(rows), viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    expect(page.locator("#board canvas")).to_be_in_viewport(ratio=0.99)
    page.click("#board-zoom-in")
    page.click("#board-zoom-in")
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".marble.B.dropped")).to_be_in_viewport()
