import pickle

import gymnasium
import numpy
import pytest
import tiltgraph.gym
from gymnasium.utils.env_checker import check_env
from tiltgraph import Board, generate

ID = "tiltgraph/Tilt-v0"
MIXED = [
    Board(".#R./B.../O#.."),
    *generate("5x8", 3, seed=1, moves=(3, None), holes=2, pits=1, sticky=2),
    *generate("7x6", 3, seed=1, moves=(3, None), reds=2, red_targets=1, blue_targets=1),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"boards": MIXED}, {"boards": ["RO"], "render_mode": "rgb_array"}])
def test_it_passes_the_checker(options):
    check_env(gymnasium.make(ID, **options).unwrapped)


def test_the_expert_wins_every_board_in_the_fewest_tilts():
    env = gymnasium.make(ID, boards=MIXED)
    for place, board in enumerate(MIXED):
        _, info = env.reset(options={"board": place})
        for left in reversed(range(len(board.solve()))):
            _, reward, is_over, _, info = env.step(env.action_space.sample(info["best_mask"]))
            assert (info["distance"], reward, is_over) == (left, left == 0, left == 0)


def test_random_play_follows_the_rule_of_the_board():
    env, outcomes = gymnasium.make(ID, boards=MIXED), set()
    env.action_space.seed(1)
    for seed in range(200):
        observation, info = env.reset(seed=seed)
        board = MIXED[info["board"]]
        for _ in range(10):
            layers = dict(zip(tiltgraph.gym.LAYERS, observation, strict=True))
            cells = {name: list(map(tuple, numpy.argwhere(layer))) for name, layer in layers.items()}
            assert (cells.pop("red"), cells.pop("blue")) == (board.reds, board.blues)
            assert len(cells.pop("wall")) == 7 * 8 - sum(
                it != "#" for it in "".join(str(board).split()[: board.shape[0]])
            )
            assert {cell: tile for tile, some in cells.items() for cell in some} == board.tiles
            assert info["stranded"] == (board.solve() is None) == (info["distance"] == -1)
            action = env.action_space.sample()
            observation, reward, is_over, _, info = env.step(action)
            move = board.tilt("DLRU"[action])
            outcomes.add(move.outcome)
            assert (info["outcome"], is_over) == (move.outcome, move.board is None)
            assert reward == {"escaped": 1, "lost": -1}.get(move.outcome, 0)
            if (board := move.board) is None:
                break
    assert len(outcomes) == 4


def test_a_seed_fixes_the_boards_and_a_vector_of_environments_runs():
    def boards_drawn(seed):
        envs = gymnasium.make_vec(ID, 4, boards=MIXED)
        envs.reset(seed=seed)
        envs.action_space.seed(seed)
        return [envs.step(envs.action_space.sample())[4]["board"].tolist() for _ in range(100)]

    assert boards_drawn(1) == boards_drawn(1) != boards_drawn(2)


def test_it_renders_and_pickles():
    text, image = (gymnasium.make(ID, boards=MIXED[0], render_mode=mode) for mode in ["ansi", "rgb_array"])
    for env in [text, image]:
        env.reset()
        env.step(2)
    assert pickle.loads(pickle.dumps(text)).render() == ".#.R\n...B\nO#.."
    assert image.render().shape == (96, 128, 3) and image.render()[16, 112].tolist() == [213, 94, 0]


def test_mistaken_calls_raise():
    env = tiltgraph.gym.TiltEnv(MIXED)
    for call in [lambda: env.step(4), lambda: env.reset(options={"board": 7}), lambda: tiltgraph.gym.TiltEnv([])]:
        with pytest.raises(ValueError):
            call()


@pytest.mark.parametrize("mode", [None, "sync", "async"])
def test_the_expert_plays_a_vector_of_environments(mode):
    envs = gymnasium.make_vec(ID, 3, mode, boards=MIXED)
    _, info = envs.reset(seed=1)
    wins = 0
    for _ in range(40):
        _, rewards, _, _, info = envs.step(envs.action_space.sample(info["best_mask"]))
        assert min(rewards) >= 0 and min(info["distance"]) >= 0
        wins += sum(rewards)
    envs.close()
    assert wins >= 3


def test_the_reshaping_wrappers_take_the_observation():
    env = gymnasium.wrappers.ReshapeObservation(gymnasium.make(ID, boards=["R.O"]), (36,))
    assert env.reset()[0].shape == (36,)


def test_it_starts_in_any_state_and_a_board_draws_that_state_alike():
    board = Board("R../.B#/.../+/..$/.../O../+/_../.../...")
    env = gymnasium.make(ID, boards=[MIXED[0], board], render_mode="rgb_array")
    for number, state in enumerate(board.graph().states()):
        seen, info = env.reset(options={"board": 1, "state": numpy.int64(number)})
        assert (info["state"], info["best_tilts"]) == (number, state.best_tilts)
        for layer, cells in [("red", state.reds), ("blue", state.blues), ("coin", state.coins)]:
            assert list(map(tuple, numpy.argwhere(seen[tiltgraph.gym.LAYERS.index(layer)]))) == cells
        assert (seen == board.to_array(state, shape=(3, 4))).all() and (seen[:, :, :3] == board.to_array(number)).all()
        assert (env.render() == board.to_image(number, shape=(3, 4))).all()
        assert state.distance != 0 or env.step(0)[1:3] == (0, True)
    assert (board.to_array() == board.to_array(0)).all() and board.to_image().shape == (96, 96, 3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"bord": 0}, "no option 'bord'"), ({"state": 1}, 'give "board" too'), ({"board": 0, "state": -1}, "no state -1")],
)
def test_reset_refuses_what_it_cannot_do(options, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make(ID, boards=MIXED).reset(options=options)
