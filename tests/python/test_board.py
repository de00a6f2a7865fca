import json
import pickle
from xml.etree import ElementTree

import networkx
import pytest
from tiltgraph import Board, BoardError, read

GRID = ".#R./B.../O#.."


def test_every_form_gives_the_same_board():
    rows = GRID.split("/")
    forms = [GRID, "\n".join(rows), "\r\n".join(rows), rows, [row + "\n" for row in rows], [list(row) for row in rows]]
    assert {Board(form) for form in [*forms, Board(GRID), "; named\n3 4\n" + "\n".join(rows)]} == {Board(GRID)}
    assert Board(GRID) != Board("R.O") and Board(GRID) != GRID


def test_a_pickle_with_the_extra_value_of_release_0_3_opens():
    restore, values = Board(GRID, "old").__reduce__()
    board = restore(*values, True)
    assert (board.grid, board.name) == (GRID, "old")


def test_a_board_pickles_and_prints_with_its_name():
    board = pickle.loads(pickle.dumps(Board(GRID, "it's")))
    assert (board.name, board.shape, board.hole, board.reds, board.blues) == (
        "it's",
        (3, 4),
        (2, 0),
        [(0, 2)],
        [(1, 0)],
    )
    assert eval(repr(board)).name == "it's"


@pytest.mark.parametrize(
    ("grid", "cause", "cell"),
    [
        ("R.O/.x.", "not a cell", (1, 1)),
        ("R.O/..O", "second hole", (1, 2)),
        ("", "no hole", None),
        ("R.O/..", "equally long", None),
        ([["R", "O"], [".", 1]], "1 is not a cell", (1, 1)),
        ([["R", "O", " "]], "not a cell", (0, 2)),
        ([["R", "/", "O"]], "not a cell", (0, 1)),
        ("R\ud800O", "not a cell", None),
        ("2 3\nR.O", "2 rows", None),
        ("1 2\nRO\n1 2\nOR", "more than one", None),
        (iter(lambda: "RO", None), "limit", None),
    ],
)
def test_a_bad_board_has_its_cause_and_cell(grid, cause, cell):
    with pytest.raises(BoardError, match=cause) as raised:
        Board(grid)
    assert cell is None or pickle.loads(pickle.dumps(raised.value)).cell == cell


def test_solutions_verdicts_and_measures_are_the_commands(command):
    measures = json.loads(command("select", "data/lessons.txt", "--format", "json"))
    for number, board in enumerate(read("data/lessons.txt"), 1):
        solve = ["solve", "data/lessons.txt", "--board", number]
        solutions = [line.split()[1] for line in command(*solve, "--all-solutions").splitlines() if line != "-1"]
        assert board.solutions() == solutions and board.solutions(1) == solutions[:1]
        assert board.solve() == next(iter(solutions), None)
        for tilts in ["LDRU", f"U{board.solve() or ''}D"]:
            assert f"{board.play(tilts)}\n" == command(*solve, "--play", tilts)
        assert {"name": board.name, "grid": board.grid.split("/"), **board.measures()} == measures[number - 1]


def test_tilts_lead_to_the_escape():
    board = Board(GRID)
    assert [board.tilt(tilt).outcome for tilt in "DLRU"] == ["lost", "unchanged", "moved", "moved"]
    for tilt in "RDL":
        board = board.tilt(tilt).board
    assert (board.tilt("d").outcome, board.tilt("d").board) == ("escaped", None)
    for wrong in ["", "DD", "x"]:
        with pytest.raises(ValueError, match="D, L, R"):
            board.tilt(wrong)


def test_the_graph_is_the_exported_one_and_its_distances_hold(command):
    graph = Board(GRID).graph()
    network = graph.to_networkx()
    exported = networkx.node_link_graph(json.loads(command("graph", "-", "--format", "json", boards=GRID)))
    assert sorted(network.edges(data="tilt")) == sorted(exported.edges(data="tilt")) == sorted(graph.edges())
    assert all(exported.nodes[node].items() <= network.nodes[node].items() for node in exported)
    states = graph.states()
    escapes = [number for number, state in enumerate(states) if not state.reds]
    distances = networkx.multi_source_dijkstra_path_length(network.reverse(), escapes)
    assert [state.distance for state in states] == [distances.get(number) for number in range(len(graph))]
    for start, end, tilt in graph.edges():
        assert (tilt in states[start].best_tilts) == (distances.get(end, -2) + 1 == distances.get(start))


def test_pictures_are_svg_whose_boards_cannot_be_confused_in_one_document():
    shown = [Board(GRID), Board(GRID[::-1], "<b>").graph(), read("data/longest-10x10.txt")[0].graph()]
    pictures = [ElementTree.fromstring(thing._repr_svg_()) for thing in shown]
    assert len({picture.find(".//{*}defs/{*}g").get("id") for picture in pictures}) == 3
