import pickle

import gymnasium
import pandas
import pytest
import tiltgraph.gym
from tiltgraph import Board, BoardError, analyze, generate

MAZE = "R../.../+/..$/.../+/.J./..."
WALLS = [((0, 1), (0, 2)), ((0, 1), (1, 1))]


def test_every_form_gives_the_same_maze():
    forms = [".J./...", [".J.", "..."], [[".", "J", "."], [".", ".", "."]], WALLS, (pair[::-1] for pair in WALLS)]
    boards = [Board("R../...", tiles={(0, 2): "coin"}, thin_walls=walls) for walls in forms]
    boards += [Board("+-+-+-+\n|R  |$|\n+ +-+ +\n|     |\n+-+-+-+"), pickle.loads(pickle.dumps(boards[0]))]
    assert set(boards) == {Board(MAZE)}
    assert (boards[0].thin_walls, boards[0].coins, boards[0].hole) == (WALLS, [(0, 2)], None)
    assert Board("R.O", thin_walls="|..") == Board("R.O/+/.../+/|..") != Board("R.O", thin_walls=[])


@pytest.mark.parametrize(
    ("grid", "walls", "message"),
    [
        ("R.O", [((0, 0), (0, 2))], "no neighbours"),
        ("R.O", [((4, 0), (4, 1))], "outside the grid"),
        ("R.O", "|.", "the third layer must be 1x3"),
        (MAZE, WALLS, "has thin walls already"),
    ],
)
def test_bad_thin_walls_say_why(grid, walls, message):
    with pytest.raises(BoardError, match=message):
        Board(grid, thin_walls=walls)


def test_coins_go_as_they_are_taken():
    board = Board(".R./+/$.$")
    assert board.tilt("L").board.coins == [(0, 2)]
    states = board.graph().states()
    assert [state.coins for state in states[:3]] == [[(0, 0), (0, 2)], [(0, 2)], [(0, 0)]]
    assert pickle.loads(pickle.dumps(states)) == states
    assert board.graph().to_networkx().nodes[1]["coins"] == "r0c2"
    assert Board("RB./.../+/..$/...").tilt("R").board.tilt("D").board.coins == [(0, 2)]


def test_a_frame_and_generate_know_mazes():
    frame = pandas.DataFrame({"grid": ["R../..."], "tiles": ["..$/..."], "Thin_Walls": [[".J.", "..."]]})
    assert analyze(frame).boards.to_pandas()["grid"].tolist() == [MAZE]
    (made,) = generate("7x7", coins=2, holes=0, thin_walls=0.25, seed=1)
    assert (len(made.coins), len(made.thin_walls), made.holes) == (2, 10, [])


def test_the_environment_observes_thin_walls_and_the_coins_that_are_left():
    env = gymnasium.make("tiltgraph/Tilt-v0", boards=Board(MAZE), render_mode="rgb_array")

    def marked(observation):
        layers = dict(zip(tiltgraph.gym.LAYERS, observation, strict=True))
        return [layers[name].ravel().nonzero()[0].tolist() for name in ("coin", "wall-right", "wall-below")]

    assert marked(env.reset()[0]) == [[2], [1], [1]]
    assert env.render()[16, 62].tolist() == [74, 81, 96] and env.render()[16, 80].tolist() == [245, 196, 49]
    *_, (observation, reward, is_over, _, _) = [env.step(tiltgraph.gym.ACTIONS.index(tilt)) for tilt in "DRU"]
    assert (marked(observation), reward, is_over) == ([[], [1], [1]], 1, True)
