"""A designer's own columns, the reasons, saved charts and play-tests in the report. All players here are made up."""

import csv
import json
import statistics
import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect
from test_overview import HOSTILE, listed, sort_by, table_beside
from test_pack import PHONE, press

SVG = "{http://www.w3.org/2000/svg}"
SHEET = [
    ["id", "world", "par", HOSTILE, "grid"],
    ["007", "ice 10", "10", HOSTILE, "R../##O"],
    ["7", "ice 2", "-2.5", "x" * 5000, "R.O"],
    ["120", "", "9", "", "R#O"],
    ["a1", "<fire> & co", "", "", "RBO"],
    ["a2", "ice 2", "soon", "", "R../.O./..."],
    ["a3", "ice 2", "-3", "", "R#.O"],
]


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    file = tmp_path_factory.mktemp("sheet") / "levels.csv"
    with open(file, "w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows(SHEET)
    return file


@pytest.fixture(scope="module")
def worlds(tiltgraph, sheet):
    tiltgraph("analyze", sheet, "--group-by", "world", "--carry", f"id,par,{HOSTILE}", "-o", sheet.parent / "worlds")
    return sheet.parent / "worlds" / "report.html"


def saved(page, section, folder):
    with page.expect_download() as download:
        page.locator(section).get_by_role("button", name="Save as SVG").click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def words_of(file):
    return [text.text for text in ET.parse(file).iter(f"{SVG}text")]


def test_own_columns_are_shown_as_text_searched_and_sorted(visit, worlds):
    page = visit(worlds, "#sort=board", **PHONE)
    expect(page.locator("#columns .column-own")).to_have_text(SHEET[0][:4])
    expect(page.locator("#rows tr").first.locator(".column-own")).to_have_text(SHEET[1][:4])
    expect(page.locator("#rows tr").nth(1).locator(".column-own").last).to_have_text("x" * 80 + "…")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for title, order in [("par", "623154"), ("par", "513264"), ("world", "425613")]:
        sort_by(page, title)
        page.reload()
        assert listed(page) == list(order)
    for search, boards in [("ICE 2", "256"), ("007", "1"), ("120", "3")]:
        page.fill("#search", search)
        assert listed(page) == list(boards)
        expect(page.locator("#sought-board")).to_be_hidden()


def test_boards_without_a_world_are_a_collection_with_a_name(visit, worlds):
    page = visit(worlds)
    expect(page.locator("#comparison")).to_contain_text("(none)")
    page.select_option("#collection", label="(none)")
    assert listed(page) == ["3"]


def test_many_long_columns_keep_the_page_small(visit, tiltgraph, tmp_path):
    boards = [{"grid": "R.O"} | {f"key {number % 3 + key}": "<" * 90 for key in range(14)} for number in range(2500)]
    keys = ",".join(f"key {key}" for key in range(16))
    tiltgraph("analyze", "-", "--only", "html", "--carry", keys, "-o", tmp_path, boards=json.dumps(boards))
    assert (tmp_path / "report.html").stat().st_size < 10_000_000
    page = visit(tmp_path / "report.html")
    expect(page.locator("#columns .column-own")).to_have_count(12)
    expect(page.locator("#own-note")).to_contain_text("first 12")


def test_each_reason_counts_and_lists_its_boards(visit, tiltgraph, sheet, tmp_path):
    with_pit = "1 3\nR.O\n+\n.X.\n"
    tiltgraph("analyze", sheet, "-", "--only", "html", "-o", tmp_path, boards=with_pit)
    page = visit(tmp_path / "report.html", "#sort=board&tier=easy")
    for reason, boards in [("2 walled off", "36"), ("1 never steered", "5"), ("1 drops blue", "4"), ("1 other", "7")]:
        page.get_by_role("button", name=reason).click()
        assert listed(page) == list(boards)
        expect(page.locator("#rows tr").first).to_be_in_viewport()


def test_every_chart_is_saved_whole_and_on_white(visit, worlds, tmp_path):
    page = visit(worlds, color_scheme="dark")
    for section, across in [("#lengths", "Tilts"), ("#tiers", "Tier"), ("#obstacles", "Reason")]:
        file = saved(page, section, tmp_path)
        assert {page.inner_text(f"{section} h2"), across, "<fire> & co", "(none)", "100%"} <= set(words_of(file))
        alone = visit(file)
        expect(alone.locator("svg > rect")).to_have_css("fill", "rgb(255, 255, 255)")
        frame = alone.locator("svg").bounding_box()
        for box in [text.bounding_box() for text in alone.locator("text").all()]:
            assert 0 <= box["x"] <= frame["width"] - box["width"]
            assert 0 <= box["y"] <= frame["height"] - box["height"]


def test_saved_bars_are_as_high_as_their_counts(visit, tiltgraph, sheet, tmp_path):
    tiltgraph("analyze", sheet, "-o", tmp_path / "report")
    page = visit(tmp_path / "report" / "report.html")
    bars = ET.parse(saved(page, "#tiers", tmp_path)).find(f"{SVG}g[@id='marks']")
    heights = [height for bar in bars if (height := float(bar.get("height")))]
    assert [height / min(heights) for height in heights] == [1, 2]
    page.locator("#rows button").first.click()
    assert {"States by depth", "Depth", "escaped"} <= set(words_of(saved(page, "#board-depths", tmp_path)))
    expect(page.locator("#playtests")).to_be_hidden()


def play_pack(page, levels, seconds, gives_up, file):
    """Spends that long on each level, and solves all but those in `gives_up`."""
    expect(page.locator("#resume")).to_be_visible()
    page.evaluate("() => { window.now = 0; performance.now = () => window.now; }")
    for place, (level, spent) in enumerate(zip(levels, seconds, strict=True)):
        page.locator("#pack-levels button").nth(place).click()
        expect(page.locator("#status")).to_have_text("Your move.")
        page.evaluate(f"now += {1000 * spent}")
        press(page, *level["solution"][: 1 if place in gives_up else None])
        page.click("#close")
        expect(page.locator("#explorer")).to_be_hidden()
    with page.expect_download() as download:
        page.click("#download-results")
    download.value.save_as(file)


def test_two_players_results_reach_the_report(visit, tiltgraph, tmp_path):
    sheet, pack, results = tmp_path / "levels.csv", tmp_path / "pack.html", tmp_path / "results"
    tiltgraph("select", "data/lessons.txt", "--moves", "2..8", "--ramp", 8, "-o", sheet)
    tiltgraph("select", sheet, "-o", pack)
    levels = table_beside(sheet, sheet.name)
    # The easiest level stumps both, and the hardest takes them no time.
    play_pack(visit(pack), levels, [290, 10, 20, 30, 40, 50, 60, 2], {0}, results / "first.csv")
    play_pack(visit(pack), levels, [270, 12, 22, 32, 42, 52, 62, 4], {0, 6}, results / "<b>second.csv")
    tiltgraph("analyze", sheet, "--results", results, "-o", tmp_path / "report")

    page = visit(tmp_path / "report" / "report.html", **PHONE)
    rows = page.locator("#played-levels tbody tr")
    expect(rows.locator("td:nth-child(2)")).to_have_text(["0 of 2", *["2 of 2"] * 5, "1 of 2", "2 of 2"])
    expect(rows.first).to_be_visible()
    for words in ["estimated 280 s", "first gave up after 290 s", "<b>second gave up after 270 s"]:
        expect(rows.first).to_contain_text(words)
    expect(rows.nth(1)).to_contain_text("first solved in 10 s")
    # The first two levels tie in difficulty.
    correlation = statistics.correlation([1.5, 1.5, 3, 4, 5, 6, 7, 8], [8, 2, 3, 4, 5, 6, 7, 1])
    caption = f"Rank correlation {correlation:.2f}, from 2 players."
    expect(page.locator("#correlation")).to_have_text(caption)
    expect(page.locator("#far-harder button")).to_contain_text(["#1 "])
    expect(page.locator("#far-easier button")).to_contain_text(["#8 "])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    marks = page.locator("#times .plot-area path")
    tops = [mark.bounding_box()["y"] for mark in marks.all()]
    assert sorted(range(8), key=lambda place: -tops[place]) == [7, 1, 2, 3, 4, 5, 6, 0]
    assert {caption, "Difficulty", "far harder", levels[0]["name"]} <= set(words_of(saved(page, "#times", tmp_path)))
    marks.last.tap()
    expect(page.locator("#level-name")).to_have_text(levels[-1]["name"])
    page.go_back()
    page.tap("#far-harder button")
    expect(page.locator("#level-name")).to_have_text(levels[0]["name"])
