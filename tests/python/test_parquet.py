"""The command's Parquet files, which only the wheel's build can write."""

import json
from pathlib import Path

import duckdb
import pyarrow
import pytest
from pyarrow import parquet
from tiltgraph import analyze, read

OPTIONAL = ["states", "edges", "traps", "escape_distances"]


def files_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.filterwarnings("ignore:left out")
def test_the_files_equal_the_tables_in_memory(command):
    Path("bad.txt").write_text("1 2\nR.\n")
    paths = ["data/lessons.txt", "data/maze-lessons.txt", "bad.txt"]
    options = ["--format", "parquet", "--with", ",".join(OPTIONAL), "--group-by", "rows,solvable"]
    command("analyze", *paths, *options, status=1)
    tables = analyze(read(paths), tables=[*analyze([]), *OPTIONAL], group_by="rows,solvable")
    assert set(files_of("reports")) == {f"{name}.parquet" for name in tables} | {"report.html", "manifest.json"}
    for name, table in tables.items():
        assert parquet.read_table(f"reports/{name}.parquet").equals(pyarrow.table(table)), name


def test_they_are_small_and_the_same_on_any_number_of_threads(command):
    command("generate", "--size", "10x10", "--count", 20_000, "--seed", 1, "-o", "many.txt")
    for threads in (1, 5):
        command("analyze", "many.txt", "--format", "parquet", "--threads", threads, "-o", f"on-{threads}")
    command("analyze", "many.txt", "-o", "csv")
    assert files_of("on-1") == files_of("on-5")
    sizes = [sum(path.stat().st_size for path in Path().glob(pattern)) for pattern in ("on-1/*.parquet", "csv/*.csv")]
    assert 4 * sizes[0] < sizes[1]


def test_own_columns_get_the_types_that_fit_the_last_board_too(command):
    rows = [f"R.O,{number % 12},{number},{number % 2}" for number in range(3000)] + ["R.O,,2.5,007"]
    Path("mine.csv").write_text("\n".join(["grid,par,time,id", *rows]))
    command("analyze", "mine.csv", "--format", "parquet", "--carry", "par,time,id", "--group-by", "par")
    found = duckdb.sql("select max(par), sum(time), last(id order by board) from 'reports/boards.parquet'")
    assert found.fetchall() == [(11, sum(range(3000)) + 2.5, "007")]
    assert parquet.read_table("reports/collections.parquet")["by_par"].to_pylist() == [*range(12), None]


def test_each_format_replaces_the_other_and_no_file_of_the_users(command):
    command("analyze", "data/lessons.txt")
    Path("reports/states.parquet").write_text("mine")
    command("analyze", "data/lessons.txt", "--format", "parquet")
    assert not list(Path("reports").glob("*.csv"))
    sizes = json.loads(Path("reports/manifest.json").read_text())["sizes"]
    assert sizes == {name: Path("reports", name).stat().st_size for name in sizes}
    command("analyze", "data/lessons.txt", "--format", "parquet", "--with", "states", status=2)
    command("analyze", "data/lessons.txt")
    assert [path.read_text() for path in Path("reports").glob("*.parquet")] == ["mine"]
