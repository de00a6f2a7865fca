"""What frames and own columns keep on their way into the tables."""

import json
import warnings
from pathlib import Path

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pytest
from tiltgraph import Board, analyze, analyze_batches, grade, read, select

GRIDS = ["R.O", "R../..O"]


def types_of(batches, table="boards"):
    return {str(pyarrow.table(tables[table]).schema) for tables in batches}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["9", "10", ""], [9, 10, None]),
        (["-1", "2.5", "3.0"], [-1.0, 2.5, 3.0]),
        (["2.50", "3.25"], [2.5, 3.25]),
        (["TRUE", "false"], [True, False]),
        (["7", "007"], None),
        (["1.9", "1.10"], None),
        (["1", "9007199254740993", "0.5"], None),
        (["1", "inf"], None),
        (["1", "1e5"], None),
    ],
)
def test_a_carried_column_of_a_table_gets_a_type_that_loses_nothing(cells, expected):
    Path("mine.csv").write_text("\n".join([",grid,par", *(f"0,R.O,{cell}" for cell in cells)]))
    assert repr(analyze(read("mine.csv"), carry="par").boards["par"]) == repr(expected or cells)


def test_json_frames_and_boards_keep_their_own_types():
    levels = [{"grid": "R.O", "par": 9, "id": "7", "time": 1.0}, {"grid": "R.O", "par": 10, "id": "8", "time": 2.0}]
    Path("mine.json").write_text(json.dumps(levels))
    for boards in (read("mine.json"), list(read("mine.json")), pandas.DataFrame(levels)):
        table = analyze(boards, carry=["par", "id", "time"]).boards
        assert repr([table["par"], table["id"], table["time"]]) == "[[9, 10], ['7', '8'], [1.0, 2.0]]"


def test_batches_agree_on_types():
    columns = {"grid": 3 * ["R.O"], "late": [None, None, 3], "wider": [1, 2, 2.5], "mixed": [1, 2, "x"]}
    frame = pandas.DataFrame(columns, dtype=object)
    frame.to_csv("mine.csv", index=False)
    carry = ["late", "wider", "mixed"]
    for boards, options in [(frame, {}), (read("mine.csv"), {"carry": carry}), (select(frame), {"carry": carry})]:
        assert types_of(analyze_batches(boards, 1, **options)) == types_of([analyze(boards, **options)])
    assert len(types_of(analyze_batches(read("mine.csv"), 1, group_by="wider"), "collections")) == 1


def test_the_first_batch_decides_for_a_generator_and_nothing_is_bent_to_fit():
    def made(*pars):
        return (Board("R.O", own={"par": par}) for par in pars)

    assert [it.boards["par"] for it in analyze_batches(made(None, 3), 1, carry="par")] == [[None], ["3"]]
    assert [it.boards["par"] for it in analyze_batches(made(2, None, 3), 1, carry="par")] == [[2], [None], [3]]
    with pytest.raises(ValueError, match="'par' has a value that does not fit"):
        list(analyze_batches(made(2, 2.5), 1, carry="par"))


def test_groups_add_up_over_batches():
    options = {"group_by": ["rows", "tier"], "tables": []}
    *_, last = analyze_batches(read("data"), 7, **options)
    assert last.collections == analyze(read("data"), **options).collections
    assert last.collections["by_rows"] == sorted(last.collections["by_rows"])


@pytest.mark.parametrize("make", [polars.DataFrame, pandas.DataFrame, pyarrow.table])
def test_lists_and_structs_stay_whole(make):
    columns = {"grid": GRIDS, "times": [list(range(40)), [1]], "meta": [{"by": "é", "n": 1}, {"by": "x", "n": 2}]}
    for table in (analyze(make(columns)).boards, select(make(columns)).to_table(), grade(make(columns), ["R", "R"])):
        assert [list(map(json.loads, table[name])) for name in ("times", "meta")] == [columns["times"], columns["meta"]]


def test_values_of_numpy_are_taken_as_pythons():
    cells = {"array": [numpy.arange(2000), numpy.eye(2)], "count": [numpy.int64(9), numpy.int8(10)]}
    table = analyze(pandas.DataFrame({"grid": GRIDS, **cells}, dtype=object)).boards
    assert list(map(json.loads, table["array"])) == [list(range(2000)), [[1, 0], [0, 1]]]
    assert table["count"] == [9, 10]


def test_a_mapping_under_tiles_shapes_the_board():
    frame = pandas.DataFrame({"grid": ["R../...", "R.O"], "tiles": [{(1, 2): "red-target"}, {}]})
    assert analyze(frame).boards["grid"] == ["R../.../+/.../..r", "R.O"]


def test_any_stream_of_arrow_is_a_frame_and_any_column_a_list():
    table = pyarrow.table({"grid": GRIDS, "id": [7, 8]})

    class Stream:
        def __arrow_c_stream__(self, requested_schema=None):
            return table.__arrow_c_stream__(requested_schema)

    for frame in (Stream(), table.to_reader(), table.to_batches()[0], duckdb.from_arrow(table)):
        assert analyze(frame).boards == analyze(table).boards
    rows = [grid.split("/") for grid in GRIDS]
    for column in (table["grid"], pyarrow.array(GRIDS), pyarrow.array(rows), polars.Series(rows), pandas.Series(GRIDS)):
        assert analyze(column).boards["grid"] == GRIDS


def test_analyze_warns_of_what_it_leaves_out():
    with pytest.warns(UserWarning, match=r"left out board 2: .* \(and 1 more\)") as caught:
        analyze(["R.O", "R..", "x"])
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="left out board 2"):
        list(analyze_batches(["R.O", "R.."], 1))
    with warnings.catch_warnings(action="error"):
        analyze(GRIDS)
