import pickle
from pathlib import Path

import pytest
import tiltgraph
from tiltgraph import generate, read, select, tweak, write

PACK = "data/pack.txt"


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (
            lambda: generate((6, 7), 9, seed=3, walls=0.1, reds=2),
            "generate --size 6x7 --count 9 --seed 3 --walls 0.1 --reds 2",
        ),
        (
            lambda: generate("7x7", 2, seed=1, moves=range(3, 6), each=True, one_solution=True),
            "generate --size 7x7 --count 2 --seed 1 --moves 3..5 --each --one-solution",
        ),
        (
            lambda: select(read(PACK), tier=("medium", None), can_strand=False, sort="states", descending=True, take=5),
            f"select {PACK} --tier medium.. --never-strands --sort states --descending --take 5",
        ),
        (
            lambda: select(read("data"), where={"luck_bits": (2.5, 9), "stoppers": 1}, tidy=True, dedupe=True, ramp=6),
            "select data --where luck_bits=2.5..9 --where stoppers=1 --tidy --dedupe --ramp 6",
        ),
        (
            lambda: generate("7x7", 3, seed=1, holes=2, pits=1, sticky=3),
            "generate --size 7x7 --count 3 --seed 1 --holes 2 --pits 1 --sticky 3",
        ),
        (
            lambda: generate("7x7", 3, seed=1, reds=2, red_targets=2, blue_targets=1),
            "generate --size 7x7 --count 3 --seed 1 --reds 2 --red-targets 2 --blue-targets 1",
        ),
        (
            lambda: generate(["6x6", (7, 8)], 3, seed=1, walls=[0.1, 0.3]),
            "generate --size 6x6,7x8 --count 3 --seed 1 --walls 0.1,0.3",
        ),
        (lambda: select(read(PACK), shuffle=True, seed=4, take=9), f"select {PACK} --shuffle --seed 4 --take 9"),
        (lambda: select(read("data"), exclude=read(PACK)), f"select data --exclude {PACK}"),
        (lambda: tweak(read(PACK)[99], moves="6.."), f"tweak {PACK} --board 100 --moves 6.."),
    ],
)
def test_the_boards_are_the_commands(command, call, arguments):
    write(call(), "boards.txt")
    assert Path("boards.txt").read_text() == command(*arguments.split())


def test_excluded_boards_are_not_made_again():
    first = generate("6x6", 20, seed=1, moves=4)
    second = generate("6x6", 20, seed=1, moves=4, exclude=[board.grid[::-1] for board in first])
    assert len(second) == 20 and not {board.fingerprint for board in first} & {board.fingerprint for board in second}


def test_what_is_missing_is_warned_of():
    with pytest.warns(UserWarning, match="found 0 of 1"):
        assert generate("5x5", moves=30, effort=100) == []
    with pytest.warns(UserWarning, match="board 2"):
        assert select(["RO", "R"]).rejections[0].board == 2


@pytest.mark.parametrize(
    "options",
    [{"size": "8"}, {"size": (0, 0)}, {"size": (999, 9)}, {"moves": (5, 2)}, {"tier": "cruel"}, {"where": {"x": 1}}]
    + [{"seconds": -1}, {"walls": float("nan")}, {"reds": 0}, {"each": True}, {"moves": range(1, 9, 2)}]
    + [{"holes": 1, "red_targets": 1}, {"pits": 99}],
)
def test_senseless_options_are_refused(options):
    with pytest.raises(ValueError):
        generate(**{"size": "8x8", **options})


def test_own_columns_stay_with_their_boards(folder):
    (folder / "mine.jsonl").write_text(
        '{"grid": "R.O/..B", "id": "007", "world": "ice", "tags": ["x", 1]}\n'
        '{"grid": "R.#B/..O#", "id": "8", "world": "lava"}\n'
    )
    first, second = select(read("mine.jsonl"), sort="id", descending=True)
    assert (first.own["id"], second.own) == ("8", {"id": "007", "world": "ice", "tags": ["x", 1]})
    assert pickle.loads(pickle.dumps(second)).own == second.own == tweak(second, take=1)[0].own
    assert select([first, second], where={"world": "ice", "solvable": True}) == [second]
    assert select([first, second], where={"tags": None}) == [first]

    mine = [first, second, tiltgraph.Board("RO", own={"world": "ice", "id": 9})]
    tables = tiltgraph.analyze(mine, carry="id", group_by="world")
    assert list(tables.boards.to_pandas()["id"]) == ["8", "007", "9"]
    assert list(tables.collections.to_pandas()["boards"]) == [1, 2]
    with pytest.raises(ValueError, match="no column `wrold`"):
        select(mine, sort="wrold")


def test_made_up_results_order_boards_and_make_a_table(folder):
    boards = [tiltgraph.Board("R.O/..B", "a"), tiltgraph.Board("R.#B/..O#", "b")]
    rows = [f"{board.name},true,3,0,{seconds},{board.fingerprint}" for board, seconds in zip(boards, [50, 4], strict=True)]
    (folder / "player.csv").write_text("\n".join(["name,solved,tilts,resets,seconds,fingerprint", *rows]))
    assert select(boards, results="player.csv", sort="median_seconds") == boards[::-1]
    played = tiltgraph.analyze(boards, results=[folder / "player.csv"]).playtests.to_pandas()
    assert list(played["median_seconds"]) == [50, 4]
