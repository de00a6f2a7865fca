"""What users of pandas, polars and multiprocessing expect."""

import datetime
import pickle
from pathlib import Path

import pandas
import polars
import pyarrow
import pytest
from tiltgraph import Board, BoardError, analyze, analyze_batches, generate, grade, read, select, write

COLUMNS = {
    "id": [7, 8, 9, 10],
    "Grid": ["R.O", "R.x", None, "R../.#./..O"],
    "name": ["short", "bad", "missing", None],
    "world": ["007", None, "ice", "ice"],
    "weight": [0.5, 1.0, 2.0, None],
    "made": [datetime.date(2026, 1, day) for day in range(1, 5)],
    "moves": [99] * 4,
    "reply": [["R"], ["R"], None, ["right"]],
}
frames = pytest.mark.parametrize("make", [pandas.DataFrame, polars.DataFrame, pyarrow.table])


def test_every_value_pickles():
    board = read("data/lessons.txt")[0]
    tables, graph = analyze(read("data"), tables=["boards", "states"]), board.graph()
    values = [tables, tables.boards, analyze([]), board.play("RDLDU"), board.tilt("R"), board.tilt("D")]
    for value in [*values, graph.states(), grade([board], [None]), generate("6x6", 2)]:
        copy = pickle.loads(pickle.dumps(value))
        assert copy == value and repr(copy) == repr(value)
    assert board.play("R") != board.play("RD") and tables.boards != tables.states
    assert pickle.loads(pickle.dumps(graph)).edges() == graph.edges()
    assert analyze(pickle.loads(pickle.dumps([board]))).boards == analyze([board]).boards
    with pytest.raises(BoardError) as raised:
        Board("R.x")
    assert pickle.loads(pickle.dumps(raised.value)).cell == (0, 2)


@frames
def test_analyze_keeps_the_columns_of_a_frame_with_their_types(make):
    tables = analyze(make(COLUMNS), group_by="world")
    boards = tables.boards
    assert boards.columns[-6:] == ["id", "world", "weight", "made", "moves_given", "reply"]
    assert (boards["id"], boards["world"], boards["weight"]) == ([7, 10], ["007", "ice"], [0.5, None])
    assert (boards["name"], boards["moves"], boards["made"]) == (["short", None], [1, 2], ["2026-01-01", "2026-01-04"])
    assert tables.errors["board"] == [2, 3] and "column 3" in tables.errors["error"][0]
    assert [batch.boards["id"] for batch in analyze_batches(make(COLUMNS), 2)] == [[7], [10]]


def test_only_the_columns_of_our_own_table_are_computed_afresh():
    ours = analyze(["R.O"]).boards
    assert analyze(ours.to_pandas()).boards.columns == ours.columns
    (board,) = select(pandas.DataFrame({"grid": ["R.O"], "Source": ["Ann"], "seed": [2**62 + 1]}))
    assert board.own == {"Source_given": "Ann", "seed": 2**62 + 1}
    assert Board("R.O", own={"seed": 10**30}).own == {"seed": 10**30}


@frames
def test_grade_keeps_them_and_takes_a_column_of_answers(make):
    frame = make(COLUMNS)
    grades = grade(frame, "reply")
    assert grades == grade(frame, frame["reply"])
    assert grades["ending"] == ["escaped", "rejected", "rejected", "unfinished"]
    assert (grades["id"], grades["moves"]) == (COLUMNS["id"], COLUMNS["moves"])
    clashing = grade(make({"grid": ["RO"], "tilts": ["right"]}), "tilts")
    assert (clashing["tilts"], clashing["tilts_given"]) == (["R"], ["right"])
    with pytest.raises(ValueError, match="no column 'answer' among id"):
        grade(frame, "answer")


@frames
def test_select_keeps_them_and_filters_by_them(make):
    with pytest.warns(UserWarning, match="left out"):
        picked = select(make(COLUMNS), sort="id", descending=True)
    with pytest.warns(UserWarning, match="left out"):
        assert select(make(COLUMNS), where={"weight": None}) == [picked[0]]
    table = picked.to_table()
    assert (table["id"], table["world"], table["grid"]) == ([10, 7], ["ice", "007"], ["R../.#./..O", "R.O"])
    assert picked[1].own["reply"] == ["R"]


def test_a_frame_may_hold_rows_as_lists_and_tiles_in_a_column():
    boards = generate("6x6", 3, seed=1, sticky=2)
    write(boards, "pack.jsonl")
    assert select(pandas.read_json("pack.jsonl", lines=True)) == select(polars.read_ndjson("pack.jsonl")) == boards
    assert select(pandas.DataFrame({"grid": ["R.."], "tiles": ["..r"]})) == [Board("R../+/..r")]
    with pytest.raises(ValueError, match="no column grid: rename one of map"):
        analyze(pandas.DataFrame({"map": ["RO"]}))


def test_keep_and_never_strands_do_what_their_flags_do(command):
    mine = generate("7x7", 2, seed=1, can_strand=True)
    write(mine, "mine.txt")
    command("select", "data/pack.txt", "--never-strands", "--ramp", 6, "--keep", "mine.txt", "-o", "ramp.txt")
    ramp = select(read("data/pack.txt"), never_strands=True, ramp=6, keep=mine)
    assert ramp == list(read("ramp.txt")) and set(mine) < set(ramp)
    for options in [{"keep": mine}, {"never_strands": True, "can_strand": True}]:
        with pytest.raises(ValueError):
            select(mine, **options)


def test_pandas_own_types_have_every_operator():
    boards = analyze(["R.O", "R#O"]).boards
    frame = boards.to_pandas("numpy_nullable")
    assert list(frame[["moves", "difficulty", "solvable", "tier"]].dtypes) == ["Int64", "Float64", "boolean", "string"]
    assert (frame["moves"] % 2).tolist() == [1, pandas.NA]
    assert boards.to_pandas()["moves"].dtype == "int64[pyarrow]"


def test_messages_name_keywords():
    Path("odd.txt").write_text("1 3\nR?O\n")
    with pytest.warns(UserWarning, match="the keyword symbols"):
        select(read("odd.txt"))
    assert "the keyword max_states" in analyze(["R../.../..O"], max_states=1).errors["error"][0]
