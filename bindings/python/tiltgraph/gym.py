"""A Gymnasium environment. Importing this registers `tiltgraph/Tilt-v0`. It needs `pip install "tiltgraph[gym]"`."""

import copy
from typing import Any

import gymnasium
import numpy
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.vector.utils import batch_space

from ._boards import Grids, loaded
from ._design import generate
from ._layers import LAYERS, Layers, state_number, terrain_of, with_pieces
from ._native import Board, Graph
from ._pixels import picture

__all__ = ["ACTIONS", "LAYERS", "TiltEnv"]

ACTIONS = "DLRU"
"""The tilt of each action."""
_REWARDS = {"escaped": 1.0, "lost": -1.0}


class _Tilts(Discrete):
    """The actions of one environment. It has a class so that a vector of them can have its own."""


class _ManyTilts(MultiDiscrete):
    """A vector of environments stacks the masks in `info` into one array, and Gymnasium's space wants a tuple."""

    def sample(self, mask: Any = None, *others: Any, **options: Any) -> Any:
        return super().sample(None if mask is None else tuple(mask), *others, **options)


@batch_space.register(_Tilts)
def _many_tilts(space: _Tilts, n: int = 1) -> _ManyTilts:
    return _ManyTilts([len(ACTIONS)] * n, seed=copy.deepcopy(space.np_random))


class TiltEnv(gymnasium.Env[Layers, int | numpy.int64]):
    """Each episode plays one of `boards`, drawn at random or given as `reset(options={"board": place})`.
    With the option "state" too, it starts in the state of that number.

    An observation has the shape (layers, rows, columns) of the largest board; a smaller one is padded with wall
    below and to the right. A win gives 1 and a loss -1, and both end the episode. A loss leaves the marbles where
    they were. `info` comes from the board's state graph:

    - `distance`: the fewest tilts to a win, or -1 if there is none
    - `best_tilts`: the tilts that lower it, such as "DR", and `best_mask`: the same for `action_space.sample(mask)`
    - `stranded`: whether the game goes on but cannot be won
    - `outcome`: "moved", "unchanged", "escaped" or "lost", and after a reset "start"
    - `board` and `state`: the board's place in `boards`, and the state's in `board.graph().states()`
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(self, boards: Grids | Board | None = None, render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'there is no render_mode {render_mode!r}: give "ansi" or "rgb_array"')
        if boards is None:
            boards = generate("7x7", 10, moves=(1, 10), each=True, seed=0)
        self.boards = loaded([boards] if isinstance(boards, Board) else boards, stacklevel=2)
        if not self.boards:
            raise ValueError("there are no boards to play")
        self.render_mode = render_mode
        self._shape = (max(board.shape[0] for board in self.boards), max(board.shape[1] for board in self.boards))
        self.observation_space = Box(0, 1, (len(LAYERS), *self._shape), numpy.int8)
        self.action_space = _Tilts(len(ACTIONS))
        self._load(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Layers, dict[str, Any]]:
        super().reset(seed=seed)
        options = options or {}
        if unknown := [name for name in options if name not in ("board", "state")]:
            raise ValueError(f'there is no option {unknown[0]!r}: give "board" or "state"')
        place, state = options.get("board"), options.get("state")
        if place is None and state is not None and len(self.boards) > 1:
            raise ValueError('a "state" is one of a board: give "board" too')
        if place is None:
            place = self.np_random.integers(len(self.boards))
        elif place not in range(len(self.boards)):
            raise ValueError(f"there is no board {place!r}: give a place from 0 to {len(self.boards) - 1}")
        if place != self._place:
            self._load(int(place))
        self._state = 0 if state is None else state_number(state, self._graph)
        self._outcome = "escaped" if self._graph._state(self._state).distance == 0 else "start"
        return self._observe(), self._info()

    def step(self, action: int | numpy.int64) -> tuple[Layers, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise ValueError(f"there is no action {action!r}: 0 to 3 are D, L, R and U")
        if self._outcome in _REWARDS:
            return self._observe(), 0.0, True, False, self._info()
        after = self._graph._after(self._state, int(action))
        if after is None:
            self._outcome = "lost"
        elif after == self._state:
            self._outcome = "unchanged"
        else:
            self._state = after
            self._outcome = "escaped" if self._graph._state(after).distance == 0 else "moved"
        return self._observe(), _REWARDS.get(self._outcome, 0.0), self._outcome in _REWARDS, False, self._info()

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return picture(self._observe())
        return self._graph._picture(self._state) if self.render_mode == "ansi" else None

    def _load(self, place: int) -> None:
        board = self.boards[place]
        self._graph: Graph = board.graph()
        self._place = place
        self._terrain = terrain_of(board, self._shape)
        self._state, self._outcome = 0, "start"

    def _observe(self) -> Layers:
        return with_pieces(self._terrain, self._graph._state(self._state))

    def _info(self) -> dict[str, Any]:
        state, is_lost = self._graph._state(self._state), self._outcome == "lost"
        best_tilts = "" if is_lost else state.best_tilts
        return {
            # Not None, which a vector of environments cannot put into an array of numbers.
            "distance": -1 if is_lost or state.distance is None else state.distance,
            "best_tilts": best_tilts,
            "best_mask": numpy.array([tilt in best_tilts for tilt in ACTIONS], numpy.int8),
            "stranded": state.distance is None and not is_lost,
            "outcome": self._outcome,
            "board": self._place,
            "state": self._state,
        }


gymnasium.register("tiltgraph/Tilt-v0", entry_point="tiltgraph.gym:TiltEnv", max_episode_steps=200)
