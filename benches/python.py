"""The installed package against the command: `python benches/python.py target/release/tiltgraph`."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import tiltgraph

BOARDS = 100_000
ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(ours: Callable[[], object], *arguments: str | Path) -> tuple[float, float]:
    """The medians of our time and the command's, run in turn."""
    command = [sys.argv[1], "--quiet", *arguments]
    rounds = [
        (seconds(ours), seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)))
        for _ in range(ROUNDS)
    ]
    return statistics.median(one for one, _ in rounds), statistics.median(other for _, other in rounds)


def main(folder: Path) -> None:
    boards, file = tiltgraph.generate("10x10", BOARDS, walls=0.2, seed=1), folder / "boards.txt"
    tiltgraph.write(boards, file)
    inputs: dict[str, Sequence[tiltgraph.Board | str]] = {
        "a file": tiltgraph.read(file),
        "strings": [board.grid for board in boards],
    }
    for name, given in inputs.items():
        ours, theirs = race(partial(tiltgraph.analyze, given), "analyze", file, "-o", folder / "reports")
        print(f"analyze, from {name}: {ours:.2f} s, {ours / theirs:.2f} of the command's time")
    ours, theirs = race(lambda: [board.solve() for board in boards], "solve", file, "--threads", "1")
    print(
        f"Board.solve: {1e6 * ours / BOARDS:.1f} µs a board; the command on one thread: {1e6 * theirs / BOARDS:.1f} µs"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
