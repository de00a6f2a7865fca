"""On a real cluster of worker processes, on loopback."""

import os
import shutil
import signal
from functools import partial
from pathlib import Path

import pyarrow
import pytest
import tiltgraph.dask
from distributed import Client
from pyarrow import parquet
from tiltgraph import analyze, generate, read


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
