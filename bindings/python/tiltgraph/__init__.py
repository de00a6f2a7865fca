"""Exhaustive state graphs of tilt puzzles such as Marble Escape."""

from ._analysis import analyze, analyze_batches, grade
from ._boards import Boards, Collection, Rejection, read, write
from ._design import generate, select, tweak
from ._native import VERSION as __version__
from ._native import Board, BoardError, Grade, Graph, Move, State, settings_file
from ._tables import Table, Tables

__all__ = [
    "Board",
    "BoardError",
    "Boards",
    "Collection",
    "Grade",
    "Graph",
    "Move",
    "Rejection",
    "State",
    "Table",
    "Tables",
    "__version__",
    "analyze",
    "analyze_batches",
    "generate",
    "grade",
    "read",
    "select",
    "settings_file",
    "tweak",
    "write",
]
