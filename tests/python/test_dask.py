"""On a real cluster of worker processes, on loopback."""

import os
import shutil
import signal
import tracemalloc
from functools import partial
from pathlib import Path

import dask
import pandas
import pyarrow
import pytest
import tiltgraph.dask
from distributed import Client
from pyarrow import parquet
from tiltgraph import analyze, generate, read
from tiltgraph._analysis import Run


@pytest.fixture
def client(folder):
    with Client(n_workers=3, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        client.run(os.chdir, folder)
        yield client


def assert_equal(folder, totals, single):
    assert not list(Path(folder).rglob(".*"))
    for name, table in single.items():
        path = Path(folder, f"{name}.parquet" if name in totals else name)
        assert parquet.read_table(path).equals(pyarrow.table(table)), name
    assert all(totals[name].to_dicts() == single[name].to_dicts() for name in totals)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_files_equal_the_single_run(client, project):
    shutil.copytree(project / "tests/forms", "forms")
    Path("forms/notes.txt").write_text("No board here.")
    boards = read(["forms", "data/lessons.txt", "data"])
    single = analyze(boards, move_limit=5)
    assert len(single.errors) > 0 and len(single.skipped) > 0
    assert_equal("out", tiltgraph.dask.analyze(boards, "out", move_limit=5), single)
    with pytest.raises(FileExistsError):
        tiltgraph.dask.analyze(boards, "out")


def test_seeds_equal_the_single_run_when_a_worker_is_killed_in_the_middle_of_a_file(client):
    def die_once_while_writing():
        write = parquet.ParquetWriter.write_table

        def write_and_die(writer, table):
            write(writer, table)
            if len(list(Path("out/boards").glob("part-*"))) >= 2:
                try:
                    Path("killed").touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

        parquet.ParquetWriter.write_table = write_and_die

    client.run(die_once_while_writing)
    make, seeds = partial(generate, "8x8", 500), range(12)
    totals = tiltgraph.dask.analyze_seeds(make, seeds, "out")
    assert Path("killed").exists()
    assert_equal("out", totals, analyze(board for seed in seeds for board in make(seed=seed)))


@pytest.fixture
def thirty_files(folder):
    Path("in").mkdir()
    for seed in range(30):
        tiltgraph.write(generate("6x6", 4, seed=seed), f"in/part-{seed}.txt")


def test_an_output_among_the_input_loses_no_board(client, thirty_files):
    single = analyze(read("in"))
    assert len(single.boards) == 120
    assert_equal("in/out", tiltgraph.dask.analyze(read("in"), "in/out"), single)


@pytest.mark.parametrize("paths", [["in"], [f"in/part-{seed}.txt" for seed in range(30)], ["in", "data", "in"]])
def test_relative_paths_are_the_clients(client, thirty_files, paths):
    Path("elsewhere/in").mkdir(parents=True)
    Path("elsewhere/in/part-0.txt").write_text("1 2\nRO\n")
    client.run(os.chdir, Path("elsewhere").absolute())
    assert_equal("out", tiltgraph.dask.analyze(read(paths), "out"), analyze(read(paths)))
    assert client.submit(len, read(paths)).result() == len(read(paths))


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda file: file.write_text("1 2\nRO\n"), OSError, "part-7.txt has changed"),
        (lambda file: file.unlink(), FileNotFoundError, "part-7.txt was listed"),
        (lambda file: overwrite_unseen(file), RuntimeError, "had 4 boards when counted, and 1 when analyzed"),
    ],
)
def test_a_file_that_changes_after_it_is_counted_stops_the_run(thirty_files, monkeypatch, spoil, error, message):
    count = tiltgraph.dask._count

    def count_and_spoil(part):
        counted, source = count(part), source_of(part)
        if source == "in/part-7.txt":
            spoil(Path(source))
        return counted

    monkeypatch.setattr(tiltgraph.dask, "_count", count_and_spoil)
    with dask.config.set(scheduler="synchronous"), pytest.raises(error, match=message):
        tiltgraph.dask.analyze(read("in"), "out")
    assert not Path("out/summary.parquet").exists()


def source_of(part):
    return analyze(part().read()[0]).boards["source"][0]


def overwrite_unseen(file):
    before = file.stat()
    file.write_text("1 2\nRO\n".ljust(before.st_size, "\n"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("url", ["s3://bucket/out", Path("gs://bucket/out")])
def test_a_url_is_refused_by_name(url):
    for call in [
        lambda: tiltgraph.dask.analyze(read("data"), url),
        lambda: tiltgraph.dask.analyze_seeds(partial(generate, "6x6"), [1], url),
        lambda: tiltgraph.write(["RO"], f"{url}.txt"),
    ]:
        with pytest.raises(ValueError, match=f"cannot write to {str(url)[:2]}"):
            call()
    assert os.listdir() == ["data"]


@pytest.mark.parametrize(("path", "cause"), [("-", "pipe"), ("empty", "nothing like a board")])
def test_a_pipe_and_an_empty_folder_are_refused(path, cause):
    Path("empty").mkdir()
    with pytest.raises(ValueError, match=cause):
        tiltgraph.dask.analyze(read(path), "out")


def test_the_graph_takes_room_in_proportion_to_the_parts():
    def peak(parts):
        tracemalloc.start()
        tiltgraph.dask._totals(parts * [list], Path("out"), Run(carry="par")).__dask_graph__()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # Tables grow by doubling, so it may be 20 times. With the square of the parts it would be 100.
    assert peak(2000) < 30 * peak(200)


def test_tables_may_be_an_iterator_and_make_may_give_a_frame():
    def make(seed):
        return pandas.DataFrame({"grid": ["R.O", "R../..O"], "par": [seed, 2.5 if seed else 2]})

    with dask.config.set(scheduler="synchronous"):
        tiltgraph.dask.analyze_seeds(make, range(2), "out", tables=iter(["boards"]), carry=iter(["par"]))
    boards = parquet.read_table("out/boards", columns=["board", "moves", "par"]).to_pydict()
    assert boards == {"board": [1, 2, 3, 4], "moves": [1, 2, 1, 2], "par": [0, 2, 1, 2.5]}


def test_it_warns_of_rejected_boards():
    with dask.config.set(scheduler="synchronous"), pytest.warns(UserWarning, match="left out 2 of"):
        tiltgraph.dask.analyze_seeds(lambda seed: ["R.O", "R.."], range(2), "out")
