"""The charts of a study, held to collections.csv."""

import csv
import math
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

SVG = "{http://www.w3.org/2000/svg}"
MEASURES = ["solvable_share", "unsolvable_state_share", "median_moves", "mean_states", "mean_difficulty"]


def table(report, name):
    with open(report.parent / name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def report(tiltgraph, tmp_path_factory):
    """Twelve groups, of more boards than the page's table holds."""
    folder = tmp_path_factory.mktemp("study")
    boards = tiltgraph("generate", "--size", "6x6,7x7,8x8", "--walls", "0.4,0.1,0.2,0.3", "--count", 1800, "--seed", 1)
    tiltgraph("analyze", "--group-by", "rows,density", "-o", folder, boards=boards)
    return folder / "report.html"


def saved(page, section):
    with page.expect_download() as download:
        page.locator(section).get_by_role("button", name="Save as SVG").click()
    return ElementTree.parse(download.value.path()).getroot()


def number_in(label):
    return float(label.replace(",", "").rstrip("%")) / (100 if label.endswith("%") else 1)


def axes_of(picture, scale=float):
    """What turns pixels into values, across and up, by the labels as a reader sees them."""
    texts = list(picture.find(f"{SVG}g").iter(f"{SVG}text"))[:-2]
    up = [(float(it.get("y")) - 4, scale(number_in(it.text))) for it in texts if it.get("text-anchor") == "end"]
    across = [(float(it.get("x")), number_in(it.text)) for it in texts if not it.get("text-anchor")]

    def reader(ticks):
        (first, least), (last, most) = ticks[0], ticks[-1]
        return lambda pixel: least + (float(pixel) - first) * (most - least) / (last - first)

    return reader(across), reader(up)


def lines_of(picture):
    lines = picture.find(f"{SVG}g[@id='marks']").findall(f"{SVG}polyline")
    return [[point.split(",") for point in line.get("points").split()] for line in lines]


@pytest.mark.parametrize("measure", MEASURES)
def test_each_point_and_interval_is_where_collections_csv_says(visit, report, measure):
    page, groups = visit(report), table(report, "collections.csv")
    page.select_option("#measure", measure)
    picture = saved(page, "#study")
    across, up = axes_of(picture)
    values = [float(group[measure]) for group in groups]
    slack = max(values) / 2000
    assert [len(line) for line in lines_of(picture)] == [4, 4, 4]
    points = [point for line in lines_of(picture) for point in line]
    assert [across(x) for x, _ in points] == pytest.approx([float(it["by_density"]) for it in groups], abs=1e-4)
    assert [up(y) for _, y in points] == pytest.approx(values, abs=slack)
    bars = [up(bar.get(end)) for bar in picture.iter(f"{SVG}line") if bar.get("y1") for end in ("y1", "y2")]
    ends = [measure.replace("share", end) for end in ("low", "high") if measure.endswith("share")]
    assert bars == pytest.approx([float(group[end]) for group in groups for end in ends], abs=slack)
    assert {"rows=6", "rows=7", "rows=8", "density"} <= {text.text for text in picture.iter(f"{SVG}text")}

    # The page has the same lines, in a box from 0 to 1.
    shown = page.locator("#study .plot-area polyline").evaluate_all("all => all.map(it => it.getAttribute('points'))")
    top = number_in(page.locator("#study .plot-scale span").first.inner_text())
    heights = [(1 - float(point.split(",")[1])) * top for line in shown for point in line.split()]
    assert heights == pytest.approx(values, abs=slack)


def test_the_depths_of_any_two_groups_are_compared_on_a_log_scale(visit, report):
    page, names = visit(report), ["rows=8, density=0.39", "rows=6, density=0.13"]
    page.select_option("#depths-of", label=names[0])
    page.select_option("#depths-against", label=names[1])
    page.check("#depths-logarithmic")
    picture = saved(page, "#depth-distribution")
    _, power = axes_of(picture, math.log10)
    for name, line in zip(names, lines_of(picture), strict=True):
        states = [int(row["states"]) for row in table(report, "collection_depths.csv") if row["collection"] == name]
        # Deeper ones may be pooled.
        shares = [count / sum(states) for count in states[:20]]
        assert [10 ** power(y) for _, y in line[:20]] == pytest.approx(shares, rel=0.001)


def test_every_outlier_is_listed_and_opens_though_the_table_is_a_sample(visit, report):
    page, groups = visit(report), table(report, "collections.csv")
    expect(page.locator("#coverage")).to_contain_text("A sample")
    columns = ["longest_board", "hardest_board", "largest_board", "most_stranding_board"]
    boards = [int(group[column]) for group in groups for column in columns]
    assert page.locator("#outliers small").all_inner_texts() == [f"board {board:,}" for board in boards]
    for place in [place for place, board in enumerate(boards) if board % 2][:6]:
        page.locator("#outliers button").nth(place).click()
        expect(page.locator("#level-size")).to_contain_text(f"Board {boards[place]} ")
        assert page.url.endswith(f"board={boards[place]}")
        page.go_back()


def test_groups_that_are_no_numbers_get_no_study_and_boards_without_a_value_are_counted(visit, tiltgraph, tmp_path):
    tiltgraph("analyze", "data/pack.txt", "--group-by", "rows,tier", "-o", tmp_path)
    page = visit(tmp_path / "report.html")
    expect(page.locator("h1:visible")).to_have_text("Boards by rows and tier")
    expect(page.locator("#study")).to_be_hidden()
    tiltgraph("analyze", "data/lessons.txt", "--group-by", "moves", "-o", tmp_path)
    expect(visit(tmp_path / "report.html").locator("#study-note")).to_contain_text("leaves out 2 boards")


def test_it_fits_a_phone(visit, report):
    page = visit(report, viewport={"width": 320, "height": 640})
    page.select_option("#depths-of", index=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
