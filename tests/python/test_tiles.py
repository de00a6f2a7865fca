import json
import pickle
from xml.etree import ElementTree

import networkx
import pytest
from tiltgraph import Board, BoardError, analyze, read, write

FIRST, SECOND = "R../..#", ".SX/.r#"
GRID = f"{FIRST}/+/{SECOND}"
TILES = {(0, 1): "sticky", (0, 2): "pit", (1, 1): "red-target"}


def forms_of(text):
    rows = text.split("/")
    return [text, "\r\n".join(rows) + "\r\n", rows, [row + "\n" for row in rows], [list(row) for row in rows]]


def test_every_form_gives_the_same_board():
    boards = [Board(form) for form in [*forms_of(GRID), "; named\n2 3\n" + GRID.replace("/", "\n")]]
    boards += [Board(first, tiles=tiles) for first in forms_of(FIRST) for tiles in [*forms_of(SECOND), TILES]]
    boards += [Board("2 3\nR..\n..#\n", tiles=SECOND), pickle.loads(pickle.dumps(boards[0])), eval(repr(boards[0]))]
    assert set(boards) == {Board(GRID)} and Board(GRID) != Board(FIRST, tiles=".S./.r#")


def test_the_rows_of_the_largest_board_are_all_read():
    assert Board(["R", *"." * 255, "+", *"." * 255, "r"]).tiles == {(255, 0): "red-target"}


def test_tiles_are_read_back():
    board = Board(GRID)
    assert (board.tiles, board.holes, board.hole, board.has_tiles) == (TILES, [], None, True)
    assert (board.shape, board.grid, str(board)) == ((2, 3), GRID, GRID.replace("/", "\n"))
    plain = Board("R..O", "mine")
    assert (plain.tiles, plain.holes, plain.has_tiles) == ({(0, 3): "hole"}, [(0, 3)], False)
    assert Board("R...", tiles=plain.tiles) == Board(plain, tiles={}) == plain
    more = Board(plain, tiles={(0, 1): "hole"})
    assert (more.name, more.holes, more.hole) == ("mine", [(0, 1), (0, 3)], (0, 1))


@pytest.mark.parametrize(
    ("grid", "tiles", "cause", "cell"),
    [
        (GRID, TILES, "second layer already", None),
        (Board(GRID), SECOND, "second layer already", None),
        (FIRST, {(0, 1): "lava"}, "'lava' at .* is no tile: use one of hole", (0, 1)),
        (FIRST, {(-1, 0): "pit"}, "no cell", None),
        (FIRST, {"r1c2": "pit"}, "no cell", None),
        (FIRST, {(1, 2): "hole"}, "wall", (1, 2)),
        (FIRST, ".r.", "layer", None),
        (["R.", "+", [".", 7]], None, "7 is not a cell", (0, 1)),
    ],
)
def test_bad_tiles_have_their_cause_and_cell(grid, tiles, cause, cell):
    with pytest.raises(BoardError, match=cause) as raised:
        Board(grid, tiles=tiles)
    assert cell is None or raised.value.cell == cell


def test_a_marble_sticks_and_then_wins_or_falls():
    stuck = Board(GRID).tilt("R").board
    assert (stuck.reds, stuck.tiles) == ([(0, 1)], TILES)
    moves = [stuck.tilt(tilt) for tilt in "DR"]
    assert [(move.outcome, move.board) for move in moves] == [("escaped", None), ("lost", None)]
    assert [Board(GRID).play(tilts).ending for tilts in ["RD", "RR", "R"]] == ["escaped", "lost", "unfinished"]
    assert Board(GRID).solutions() == ["DR", "RD"]


def test_the_graph_is_the_exported_one(command):
    graph = Board(GRID).graph()
    network = graph.to_networkx()
    exported = networkx.node_link_graph(json.loads(command("graph", "-", "--format", "json", boards=GRID)))
    assert sorted(network.edges(data="tilt")) == sorted(exported.edges(data="tilt"))
    assert all(exported.nodes[node].items() <= network.nodes[node].items() for node in exported)
    assert [state.reds for state in graph.states() if state.distance == 0] == [[(1, 1)]]


def test_pictures_name_the_tiles():
    for thing in [Board(GRID), Board(GRID).graph()]:
        words = set(ElementTree.fromstring(thing._repr_svg_()).itertext())
        assert {"pit", "sticky cell", "target for red"} <= words and "hole" not in words


@pytest.mark.parametrize("path", ["boards.txt", "boards.csv", "boards.json", "boards.jsonl"])
def test_files_keep_tiles(path):
    write([GRID], path)
    assert list(read(path)) == [Board(GRID)]
    boards = analyze(read(path)).boards
    assert (boards["grid"], boards["moves"]) == ([GRID], [2])
