"""A board as layers of 0 and 1, for a model to look at."""

import functools
import operator

import numpy
from numpy.typing import NDArray

from ._native import Board, Graph, State

LAYERS = (
    *("wall", "hole", "pit", "sticky", "red-target", "blue-target", "target", "red", "blue"),
    *("coin", "wall-right", "wall-below"),
)
"""What each layer marks. The last two are the thin walls on those sides of a cell."""

Layers = NDArray[numpy.int8]


def layers_of(board: Board, state: State | int | None, shape: tuple[int, int] | None) -> Layers:
    """What `Board.to_array` gives."""
    terrain = terrain_of(board, shape or board.shape)
    if state is None or isinstance(state, State):
        return with_pieces(terrain, state or board)
    graph = _graph_of(board)
    return with_pieces(terrain, graph._state(state_number(state, graph)))


def terrain_of(board: Board, shape: tuple[int, int]) -> Layers:
    """All that never moves."""
    rows, columns = board.shape
    if shape[0] < rows or shape[1] < columns:
        raise ValueError(f"a board of {board.shape} does not fit the shape {shape}")
    terrain = numpy.zeros((len(LAYERS), *shape), numpy.int8)
    walls = terrain[LAYERS.index("wall")]
    walls[:] = 1
    walls[:rows, :columns] = [[cell == "#" for cell in row] for row in board.grid.split("/")[:rows]]
    for cell, tile in board.tiles.items():
        terrain[LAYERS.index(tile)][cell] = tile != "coin"
    for cell, (row_beyond, _) in board.thin_walls:
        terrain[LAYERS.index("wall-below" if row_beyond > cell[0] else "wall-right")][cell] = 1
    return terrain


def with_pieces(terrain: Layers, state: State | Board) -> Layers:
    """A copy with the marbles and the coins."""
    layers = terrain.copy()
    for layer, cells in [("red", state.reds), ("blue", state.blues), ("coin", state.coins)]:
        for cell in cells:
            layers[LAYERS.index(layer)][cell] = 1
    return layers


def state_number(state: int, graph: Graph) -> int:
    """Takes NumPy's whole numbers too."""
    number = operator.index(state)
    if not 0 <= number < len(graph):
        raise ValueError(f"there is no state {number}: give a number from 0 to {len(graph) - 1}")
    return number


# A table of states has those of one board in a row, and each would search it again.
@functools.lru_cache(maxsize=1)
def _graph_of(board: Board) -> Graph:
    return board.graph()
