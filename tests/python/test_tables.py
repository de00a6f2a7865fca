import csv
import pickle
import shutil
from pathlib import Path

import duckdb
import pandas
import polars
import pyarrow
import pytest
import tiltgraph
from tiltgraph import analyze, analyze_batches, grade, read

OPTIONAL = ["states", "escape_distances", "changes"]


def value_of(cell, kind):
    parsers = {"int64": int, "double": float, "bool": {"true": True, "false": False}.__getitem__}
    return parsers.get(str(kind), lambda text: text.removeprefix("'"))(cell) if cell else None


def test_every_table_equals_its_csv_file(command, project):
    shutil.copytree(project / "tests/forms", "forms")
    shutil.copy("data/lessons.txt", "forms")
    Path("forms/=odd.txt").write_text('; =1+1, "NA"\n1 3\nR.O\n\n; first steps\n1 3\nRBO\n')
    Path("forms/notes.txt").write_text("No board here.")
    command("analyze", "forms", "data", "--with", ",".join(OPTIONAL), "--move-limit", 7, status=1)
    files = {file.stem: file for file in Path("reports").glob("*.csv")}
    with pytest.warns(UserWarning):
        tables = analyze(read(["forms", "data"]), tables=files, move_limit=7)
    assert set(tables) == set(files) and len(files) == 16
    for name, file in files.items():
        header, *rows = csv.reader(file.read_text().replace("--symbols", "the keyword symbols").splitlines())
        table = pyarrow.table(tables[name])
        table.validate(full=True)
        assert table.column_names == header and rows
        expected = [dict(zip(header, map(value_of, row, table.schema.types), strict=True)) for row in rows]
        assert table.to_pylist() == tables[name].to_dicts() == expected, name


def test_data_frames_get_types_and_nulls():
    boards = analyze(["R.O", "R#O"]).boards
    frame = polars.DataFrame(boards)
    kinds = [frame.schema[name] for name in ["moves", "difficulty", "solvable", "name"]]
    assert kinds == [polars.Int64, polars.Float64, polars.Boolean, polars.String]
    assert frame["moves"].to_list() == [1, None]
    assert duckdb.sql("select moves, solution from boards").fetchall() == [(1, "R"), (None, None)]
    assert pandas.DataFrame(boards).shape == frame.shape
    boards.to_pandas().to_parquet("boards.parquet")
    assert polars.read_parquet("boards.parquet").equals(frame)


def test_no_boards_give_empty_tables_with_their_columns():
    tables = analyze([])
    assert polars.DataFrame(tables.boards).shape == (0, len(analyze(["RO"]).boards.columns))
    assert not set(OPTIONAL) & set(tables)
    with pytest.raises(AttributeError, match="no table 'states'"):
        _ = tables.states


def test_in_bulk_a_bad_board_is_a_row_of_errors():
    tables = analyze(["R.O", "R.x", None, float("nan"), "R..../...../....O", [["R", "O"]]], max_states=2)
    assert tables.boards["board"] == [1, 6] and tables.errors["board"] == [2, 3, 4, 5]
    for error, cause in zip(tables.errors["error"], ["column 3", "NoneType", "float", "limit"], strict=True):
        assert cause in error


def test_mistaken_calls_raise():
    def failing():
        yield "RO"
        raise KeyError("mine")

    for call, error in [
        (lambda: analyze(failing()), KeyError),
        (lambda: analyze("data/pack.txt"), TypeError),
        (lambda: analyze([], tabels=[]), TypeError),
        (lambda: analyze([], tables=["html"]), ValueError),
        (lambda: analyze([], threads=0), ValueError),
        (lambda: read("missing"), FileNotFoundError),
        (lambda: read("data", encoding="klingon"), ValueError),
        (lambda: grade(["RO"], ["R", "R"]), ValueError),
        (lambda: tiltgraph.write(["RO"], "data/pack.txt"), FileExistsError),
    ]:
        with pytest.raises(error):
            call()


def test_read_keeps_its_rejections():
    Path("levels.txt").write_text("; good\n1 3\nR.O\n\n; bad\n1 3\nR..\n")
    boards = read("levels.txt")
    assert (len(boards), boards[-1].name) == (1, "good")
    (rejection,) = pickle.loads(pickle.dumps(boards.rejections))
    assert rejection[:4] == (2, "bad", "levels.txt", 6) and "no hole" in rejection.error
    with pytest.warns(UserWarning, match="levels.txt:6"):
        assert list(boards) == boards[:]


@pytest.mark.parametrize("size", [1, 97, 10_000])
def test_batches_add_up_to_the_whole(size):
    boards = read(["data/lessons.txt", "data"])
    whole, batches = analyze(boards), list(analyze_batches(boards, size))
    assert len(batches) == -(-len(whole.boards) // size)
    for name in ["boards", "unsolvable", "errors"]:
        assert [row for tables in batches for row in tables[name].to_dicts()] == whole[name].to_dicts()
    for name in ["summary", "collections", "collection_depths"]:
        assert batches[-1][name].to_dicts() == whole[name].to_dicts()


def test_batches_read_no_further_than_they_must():
    endless = iter(lambda: "R.O", None)
    assert len(next(analyze_batches(endless, 5)).boards) == 5


def test_grades_are_those_of_play():
    board, answers = tiltgraph.Board(".#R./B.../O#.."), ["RDLD", "r, d, l, d, u", "LRDLD", "D", "R", ""]
    grades = grade([board] * 8 + ["R"], [*answers, "left", None, "R"])
    assert grades["verdict"][:6] == [str(board.play(answer)) for answer in answers]
    assert grades["ending"] == ["escaped"] * 3 + ["lost"] + ["unfinished"] * 3 + ["invalid", "rejected"]
    assert grades["optimal"] == [True] + [False] * 8 and grades["fewest"] == [4] * 8 + [None]


def test_changes_have_the_types_and_values_of_the_boards_table():
    Path("old.txt").write_text("; moved\nR../.BO\n; bad\nR./..\n")
    Path("new.txt").write_text("; moved\nR.O/..B\n; bad\nR./..\n")
    tables = analyze(read(["old.txt", "new.txt"]), tables=["boards", "changes"])
    boards, changes = pyarrow.table(tables.boards), pyarrow.table(tables.changes)
    assert tables.changes["name"] == ["moved", "bad"]
    for column in ["board", "moves", "difficulty", "tier"]:
        assert changes[f"{column}_after"].type == boards[column].type
        assert tables.changes[f"{column}_after"][0] == tables.boards[column][1]


def test_read_rejects_what_nothing_closes_and_takes_another_key(folder):
    (folder / "notes.txt").write_text("Try this one:\nR.#B\n..O#\n\nlog R.#B\nlog ..O#\n")
    assert [rejection.line for rejection in read("notes.txt").rejections] == [5]
    (folder / "game.json").write_text('[{"map": "R.O"}]')
    assert [board.grid for board in read("game.json", grid_field="map")] == ["R.O"]


def test_batches_keep_a_path_that_is_given_twice_apart():
    boards = read(["data/lessons.txt", "data/pack.txt", "data/lessons.txt"])
    assert list(analyze_batches(boards, 10))[-1].collections == analyze(boards).collections
