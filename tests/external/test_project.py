"""The guide's JavaScript on real hints, and the page of a game with one marble."""

import json
import subprocess
from pathlib import Path

from playwright.sync_api import expect

GUIDE = (Path(__file__).parents[2] / "docs/guide.md").read_text(encoding="utf-8")


def test_the_guides_code_finds_a_hint(page_of):
    command = ["tiltgraph", "select", "--with", "hints", "--format", "jsonl"]
    level = json.loads(subprocess.check_output(command, input=".#R./B.../O#..", text=True))
    code = GUIDE.split("```js\n")[1].split("```")[0]
    page = page_of("edit", "R../..O")
    hint_for = f"([level, pieces]) => {{ {code} return hintFor(level, pieces); }}"
    assert page.evaluate(hint_for, [level, {"red": [[0, 2]], "blue": [[1, 0]]}]) == "Slide right: 4 to go."
    assert page.evaluate(hint_for, [level, {"red": [[0, 0]], "blue": [[1, 0]]}]).startswith("There is no way")


def test_a_game_of_one_marble_sees_nothing_of_blue(tiltgraph, visit, page_of, tmp_path):
    for grid, count in [("R.../..#./.O..", 0), ("R..B/..#./.O..", 1)]:
        tiltgraph("analyze", "-o", tmp_path / "reports", boards=grid)
        report = visit(tmp_path / "reports/report.html")
        expect(report.locator("#rows tr")).to_have_count(1)
        for word in ["Without blue", "Stoppers"]:
            expect(report.locator("#report th button.sort", has_text=word)).to_have_count(count)
        expect(report.locator("#totals dt", has_text="Within")).to_have_count(count)
        editor = page_of("edit", grid)
        expect(editor.locator("#advice-list")).to_contain_text("Difficulty")
        expect(editor.locator("#advice-list th", has_text="Without blue")).to_have_count(count)
