"""Play-tests in the report: a choice of world, and all that the terminal said. All players here are made up."""

import csv
import io

import pytest
from playwright.sync_api import expect
from test_designer import saved, words_of
from test_overview import table_beside

HEADER = "name,solved,tilts,resets,seconds\n"


def results_of(seconds):
    return HEADER + "".join(f"{name},true,9,0,{spent}\n" for name, spent in seconds.items())


@pytest.fixture(scope="module")
def report(tiltgraph, tmp_path_factory):
    """Twelve levels in two worlds by turns. The easiest of each takes longest."""
    folder = tmp_path_factory.mktemp("private")
    ramp = csv.DictReader(io.StringIO(tiltgraph("select", "data/pack.txt", "--ramp", 12, "--format", "csv")))
    rows = [f"level {at},{['ice', 'lava'][at % 2]},{level['grid']}\n" for at, level in enumerate(ramp)]
    (folder / "sheet.csv").write_text("name,world,grid\n" + "".join(rows))
    seconds = {f"level {at}": 900 + at if at < 2 else 10 * at for at in range(12)}
    (folder / "results").mkdir()
    (folder / "results/first.csv").write_text(results_of(seconds))
    (folder / "results/first again.csv").write_text(results_of(seconds | {"level 11": 115}))
    (folder / "results/odd.csv").write_text(HEADER + "level 3,maybe,1,0,5\n")
    (folder / "results/other.csv").write_text("a,b\n1,2\n")
    arguments = [folder / "sheet.csv", "--results", folder / "results", "--group-by", "world", "-o", folder / "out"]
    tiltgraph("analyze", *arguments, status=1)
    return folder / "out/report.html"


def test_a_chosen_world_has_its_own_surprises_and_chart(visit, report, tmp_path):
    verdicts = [(row["name"], row["collection"]) for row in table_beside(report, "playtests.csv") if row["verdict"]]
    assert verdicts == [("level 0", "ice"), ("level 1", "lava")]
    page = visit(report)
    expect(page.locator("#far-harder button")).to_contain_text(["level 0", "level 1"])
    for choice, world, name, other in [("#collection", "ice", 0, 1), ("#played-collection", "lava", 1, 0)]:
        page.select_option(choice, world)
        expect(page.locator("#far-harder button")).to_have_count(1)
        expect(page.locator("#far-harder button")).to_contain_text(f"level {name}")
        expect(page.locator("#played-levels tbody tr")).to_have_count(6)
        words = words_of(saved(page, "#times", tmp_path))
        assert f"level {name}" in words and f"level {other}" not in words
        assert f"Difficulty against time played: {world}" in words
    expect(page.locator("#collection")).to_have_value("lava")


def test_the_page_tells_of_bad_and_repeated_results_without_their_folder(visit, report):
    page = visit(report)
    expect(page.locator("#totals div", has_text="Rejected")).to_contain_text("2")
    expect(page.locator("#rejected li")).to_contain_text(["odd.csv:2", "other.csv"])
    expect(page.locator("#rejected")).to_contain_text("maybe")
    expect(page.locator("#playtests-notes")).to_contain_text("repeats solved rows of first")
    assert report.parents[1].name not in report.read_text(encoding="utf-8")


def test_a_point_opens_its_level_by_keyboard(visit, report):
    page = visit(report)
    page.locator(".scatter-point").first.focus()
    page.keyboard.press("Tab")
    expect(page.locator("#times .plot-readout")).to_contain_text("level 1")
    page.keyboard.press("Enter")
    expect(page.locator("#level-name")).to_have_text("level 1")


def test_a_played_level_is_in_a_sample(visit, tiltgraph, tmp_path):
    (tmp_path / "one.csv").write_text(results_of({"played": 5}))
    boards = "1 2\nRO\n\n" * 21_000 + "; played\n1 4\nR..O\n"
    tiltgraph("analyze", "-", "--results", tmp_path / "one.csv", "--only", "html", "-o", tmp_path / "out", boards=boards)
    page = visit(tmp_path / "out/report.html")
    expect(page.locator("#coverage")).to_contain_text("A sample")
    page.click("#played-levels .twin")
    expect(page.locator("#level-name")).to_have_text("played")
