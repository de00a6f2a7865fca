"""The report's overview in a real browser."""

import csv
import subprocess

import pytest
from playwright.sync_api import expect

HOSTILE = "</script><img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True}


def table_beside(report, name="boards.csv"):
    with open(report.parent / name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def report(tiltgraph, tmp_path_factory):
    """Three collections, with a duplicate, a very long board, an unsolvable one and a rejected one."""
    folder = tmp_path_factory.mktemp("reports")
    boards = f"; {HOSTILE}\n1 3\nROB\n; twin\n1 3\nBOR\n; walled in\n1 4\nR#OB\n1 2\nR.\n"
    tiltgraph("analyze", "data/lessons.txt", "data/longest-10x10.txt", "-", "-o", folder, boards=boards, status=1)
    return folder / "report.html"


def random_report(tiltgraph, folder, size, count, repeated=""):
    boards = folder / "random boards.txt"
    tiltgraph("generate", "--size", size, "--count", count, "--seed", 1, "-o", boards)
    boards.write_text(boards.read_text() + 3 * repeated)
    tiltgraph("analyze", boards, "--only", "boards,html", "-o", folder / "report")
    return folder / "report" / "report.html"


@pytest.fixture(scope="module")
def large(tiltgraph, tmp_path_factory):
    return random_report(tiltgraph, tmp_path_factory.mktemp("large"), "10x10", 20_000)


@pytest.fixture(scope="module")
def sampled(tiltgraph, tmp_path_factory):
    return random_report(tiltgraph, tmp_path_factory.mktemp("sampled"), "7x7", 25_000, repeated="1 3\nROB\n")


def listed(page):
    return [number.replace(",", "") for number in page.locator("#rows td:first-child").all_inner_texts()]


def sort_by(page, title):
    page.get_by_role("button", name=title, exact=True).press("Enter")


def run_printed(page, notice, folder):
    subprocess.run(page.inner_text(f"{notice} code"), shell=True, cwd=folder, capture_output=True, check=True)


def test_it_sorts_and_filters(visit, report):
    page, boards = visit(report), table_beside(report)
    assert len(listed(page)) == len(boards)
    assert listed(page)[0] == max(boards, key=lambda row: float(row["difficulty"] or -1))["board"]
    for extreme in [max, min]:
        sort_by(page, "States")
        assert listed(page)[0] == extreme(boards, key=lambda row: int(row["states"]))["board"]
    page.select_option("#collection", "lessons.txt")
    page.select_option("#tier", "easy")
    wanted = {row["board"] for row in boards if row["tier"] == "easy" and row["collection"] == "data/lessons.txt"}
    assert wanted
    assert set(listed(page)) == wanted


def test_the_address_holds_the_view_through_back_forward_and_reload(visit, report):
    page = visit(report)
    page.select_option("#trait", "safe")
    sort_by(page, "Tilts")
    rows, explorer = listed(page), page.locator("#explorer")
    page.locator("#rows button").first.press("Enter")
    assert page.url.endswith(f"#trait=safe&sort=-moves&board={rows[0]}")
    page.go_back()
    expect(explorer).to_be_hidden()
    page.go_forward()
    expect(explorer).to_be_visible()
    page.reload()
    expect(explorer).to_be_visible()
    explorer.get_by_role("button", name="Next").click()
    assert page.url.endswith(f"board={rows[1]}")
    page.keyboard.press("Escape")
    page.wait_for_url("**/*sort=-moves")
    expect(explorer).to_be_hidden()
    assert listed(page) == rows


def test_controls_and_table_agree_after_leaving_and_with_a_wrong_address(visit, report):
    page = visit(report)
    everything = listed(page)
    page.select_option("#trait", "safe")
    rows = listed(page)
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#trait")).to_have_value("safe")
    assert listed(page) == rows != everything
    page = visit(report, "#tier=odd&page=99&board=x")
    assert listed(page) == everything
    expect(page.locator("#missing-board")).to_contain_text("no board number")


def test_the_choice_about_spoilers_outlasts_a_board(visit, report):
    page = visit(report)
    page.check("#no-spoilers")
    page.locator("#rows button").first.click()
    assert page.url.endswith("spoilers=off")
    page.go_back()
    expect(page.locator("#no-spoilers")).to_be_checked()


def test_can_strand_lists_as_many_as_the_totals_say(visit, report):
    page = visit(report, "#trait=strands")
    assert len(listed(page)) == int(page.inner_text("#totals div:has-text('Can strand') dd")) > 0


def test_never_stranding_and_unsolvable_read_differently(visit, report):
    assert set(visit(report, "#trait=safe").locator("#rows td:last-child").all_inner_texts()) == {"never"}
    assert set(visit(report, "#tier=unsolvable").locator("#rows td:last-child").all_inner_texts()) == {"–"}


def test_names_stay_text_and_faults_are_listed(visit, report):
    page = visit(report, "#trait=duplicate")
    expect(page.locator("#rows")).to_contain_text(HOSTILE)
    expect(page.locator("#rows")).to_contain_text("twin")
    expect(page.locator("#rejected")).to_contain_text("no hole")
    page.locator("#duplicates button", has_text=HOSTILE).click()
    expect(page.locator("#explorer")).to_contain_text(HOSTILE)
    expect(page.locator("img")).to_have_count(0)
    page = visit(report, f"#board={len(table_beside(report)) + 1}")
    expect(page.locator("#missing-board")).to_contain_text("no hole")


def test_collections_are_named_compared_and_overlaid(visit, report):
    page = visit(report)
    expect(page.locator("#report h1")).to_contain_text("lessons.txt, longest-10x10.txt and")
    sizes = [row["boards"] for row in table_beside(report, "collections.csv")]
    assert page.locator("#comparison > .figures td:nth-child(2)").all_inner_texts()[:-1] == sizes
    for chart in ["lengths", "depth-distribution", "stranded-depths"]:
        expect(page.locator(f"#{chart} .plot-area polyline")).to_have_count(4)


def test_a_chart_is_read_by_keyboard_by_touch_and_as_a_table(visit, report):
    page = visit(report, **PHONE)
    area, readout = page.locator("#lengths .plot-area"), page.locator("#lengths .plot-readout")
    area.press("Home")
    for moves in range(1, 12):
        expect(readout).to_contain_text(f"Tilts {moves} ·")
        area.press("ArrowRight")
    slot = area.locator(".plot-slot").nth(3).bounding_box()
    assert slot["width"] > 7
    page.touchscreen.tap(slot["x"] + slot["width"] / 2, slot["y"] + slot["height"] / 2)
    expect(readout).to_contain_text("Tilts 4 ·")
    page.tap("#lengths summary")
    lengths = [row["moves"] for row in table_beside(report, "lengths.csv") if row["moves"]]
    expect(page.locator("#lengths tbody th")).to_have_text(lengths)


def test_a_phone_fits_the_page_keeps_words_whole_and_explains_a_column(visit, report):
    page = visit(report, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.locator("#rows .column-name").first.bounding_box()["width"] > 140
    page.get_by_role("button", name="Explain Tilts").tap()
    expect(page.get_by_text("The fewest tilts that win, whatever")).to_be_in_viewport(ratio=1)


def test_the_keyboard_walks_and_skips_the_table(visit, report):
    page = visit(report, "#sort=board")
    page.locator("#rows button").first.press("ArrowDown")
    expect(page.locator("#rows button").nth(1)).to_be_focused()
    page.press("#no-spoilers", "Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("#comparison > .figures")).to_be_focused()
    assert page.url.endswith("#sort=board")


def test_twenty_thousand_boards_are_all_there(visit, large):
    assert large.stat().st_size < 10_000_000
    page = visit(large, "#sort=board&board=19999")
    expect(page.locator("#explorer")).to_be_visible()
    assert page.title().replace(",", "").startswith(table_beside(large)[19998]["name"] or "Board 19999")
    page.keyboard.press("Escape")
    expect(page.locator("#matches")).to_have_text("20,000 of 20,000 boards")
    page.click("#last-rows")
    assert listed(page)[-1] == "20000"
    for search, board in [("5,544", "5544"), ("#12", "12"), ("Board 99", "99")]:
        page.fill("#search", search)
        assert listed(page)[0] == board
    page.fill("#search", "20001")
    expect(page.locator("#sought-board")).to_contain_text("There is no board 20,001")


def test_a_new_list_starts_at_its_top(visit, large):
    page = visit(large)
    for change in [lambda: sort_by(page, "States"), lambda: page.select_option("#trait", "unique")]:
        page.locator("#rows tr").last.scroll_into_view_if_needed()
        change()
        expect(page.locator("#rows tr").first).to_be_in_viewport()


def test_print_has_bars_thumbnails_and_a_page_of_rows(visit, large):
    page = visit(large)
    page.emulate_media(media="print")
    expect(page.locator("#lengths .series-0").first).to_have_css("print-color-adjust", "exact")
    expect(page.locator("#rows canvas")).to_have_count(100)
    assert page.locator("#table-frame").evaluate("frame => frame.scrollHeight <= frame.clientHeight")
    expect(page.get_by_text("This print leaves out 19,900 rows")).to_be_visible()


def test_a_sample_prints_the_command_that_shows_a_board_left_out(visit, sampled):
    page = visit(sampled, "#trait=strands&tier=easy")
    expect(page.locator("#matches")).to_contain_text("sampled boards")
    expect(page.locator("#left-out code")).to_have_text("tiltgraph graph boards.csv --board NUMBER -o board.html")

    page = visit(sampled, "#sort=board")
    page.fill("#search", min(set(map(str, range(10, 99))) - set(listed(page))))
    run_printed(page, "#sought-board", sampled.parent)
    expect(visit(sampled.parent / "board.html").locator("#explorer")).to_be_visible()


def test_no_two_elements_share_an_id(visit, report):
    ids = visit(report).locator("[id]").evaluate_all("elements => elements.map(({ id }) => id)")
    assert len(ids) == len(set(ids))


def test_every_member_of_a_duplicate_group_opens_in_a_sample(visit, sampled):
    page, boards = visit(sampled), table_beside(sampled)
    members = page.locator("#duplicates .twins").first.locator("button").all()
    first = int(members[0].inner_text().split()[0].strip("#").replace(",", ""))
    twins = [row for row in boards if row["fingerprint"] == boards[first - 1]["fingerprint"]]
    for member, twin in zip(members, twins, strict=True):
        expect(member).to_contain_text(f"boards.txt:{twin['line']}")
        member.click()
        expect(page.locator("#explorer")).to_be_visible()
        assert page.url.endswith(f"board={twin['board']}")
        page.go_back()


WORLDS = ["it's $(ice)", "lava", *(f"{n}{'w' * 90}" for n in range(8))]


@pytest.fixture(scope="module")
def worlds(tiltgraph, tmp_path_factory):
    """A sample of ten collections. Two are mingled, only one board is unsolvable, and the last 150 are rejected."""
    folder = tmp_path_factory.mktemp("worlds")
    rows = [f"{WORLDS[n % 2]},RO" for n in range(20_001)] + [f"{world},R.O" for world in WORLDS[2:] for _ in range(3)]
    file = folder / f"{'long' * 40}-4711.csv"
    file.write_text("\n".join(["world,grid", *rows, "lava,R#O", *["lava,R.."] * 150, ""]))
    options = ["--group-by", "world", "--carry", "world", "--only", "boards,html"]
    tiltgraph("analyze", file, *options, "-o", folder / "report", status=1)
    return folder / "report" / "report.html"


def test_a_search_tells_where_a_board_of_a_sample_is(visit, worlds):
    page = visit(worlds)
    for board, words in [(1001, "under Duplicates"), (20_027, "no hole"), (20_170, "rejected."), (20_171, "If it")]:
        page.fill("#search", str(board))
        expect(page.locator("#sought-board")).to_contain_text(words)
        expect(page.locator("#left-out")).to_be_empty()


def test_many_collections_have_a_total_and_honest_shares(visit, worlds):
    page = visit(worlds)
    expect(page.locator("#lengths .legend li").last).to_have_text("All 10 collections")
    expect(page.locator("#lengths")).to_contain_text("the other 2 only within")
    headings, cells = (page.locator("#comparison > .figures tr").nth(n).locator("th, td").all_inner_texts() for n in (0, -1))
    total = dict(zip(headings, cells, strict=True))
    assert (total["Solvable"], total["Rejected"]) == (">99.9%", "150")


def test_a_rare_depth_is_one_hairline(visit, large):
    bars = visit(large).locator("#depth-distribution .plot-slot").last.locator("span").all()
    assert 0 < sum(bar.bounding_box()["height"] for bar in bars) < 1.5


def test_a_filtered_link_lands_at_the_table(visit, report):
    page = visit(report, "#tier=easy")
    expect(page.locator("#search")).to_be_in_viewport()
    expect(page.locator("#report-heading")).not_to_be_in_viewport()


def test_a_long_file_name_is_found_and_a_rows_name_stays_on_a_phone(visit, worlds):
    page = visit(worlds, "#search=4711", **PHONE)
    expect(page.locator("#rows tr")).to_have_count(100)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.locator("#table-frame").evaluate("frame => frame.scrollTo(9999, 0)")
    name = page.locator("#rows .open").first.bounding_box()
    assert 0 <= name["x"] < name["x"] + name["width"] <= 320


def test_the_table_comes_first_and_back_and_reload_return_to_the_charts(tiltgraph, visit, tmp_path):
    tiltgraph("analyze", "data", "-o", tmp_path)
    page = visit(tmp_path / "report.html", viewport={"width": 1280, "height": 720})
    expect(page.locator("#rows tr").first).to_be_in_viewport()
    page.locator("#obstacle-list button").first.click()
    expect(page.locator("#rows tr").first).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#trait")).to_have_value("")
    expect(page.locator("#obstacle-list")).to_be_in_viewport()
    sort_by(page, "Tilts")
    page.locator("#obstacle-list").scroll_into_view_if_needed()
    page.reload()
    expect(page.locator("#obstacle-list")).to_be_in_viewport()


def test_a_board_is_found_by_its_place_and_a_rejected_one_by_its_name(tiltgraph, visit, tmp_path):
    (tmp_path / "levels.txt").write_text("1 2\nRO\n\n" * 4 + "; spoilt\n1 2\nR.\n\n" + "1 2\nR.\n\n" * 149)
    (tmp_path / "z.json").write_bytes(b"\x00\x01")
    tiltgraph("analyze", tmp_path / "levels.txt", tmp_path / "z.json", "-o", tmp_path / "out", status=1)
    assert [row["board"] for row in table_beside(tmp_path / "out/report.html", "errors.csv")][-2:] == ["154", ""]
    page = visit(tmp_path / "out/report.html")
    for search, boards in [("levels.txt:1", ["1"]), ("data/levels.txt:10", ["4"])]:
        page.fill("#search", search)
        assert listed(page) == boards
    for search, words in [
        ("spoilt", "Board 5, levels.txt:14 (spoilt)"),
        ("levels", "first 100 of 151 rejections"),
        ("155", "The numbers go from 1 to 154."),
    ]:
        page.fill("#search", search)
        expect(page.locator("#sought-board")).to_contain_text(words)
