"""Making and choosing boards."""

import secrets
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Unpack

from . import _native
from ._analysis import Limits, limits_of
from ._boards import Boards, Grid, Grids, Path, Rejection, loaded, paths_of, source_of, warn_of
from ._native import Board

Size = tuple[int, int] | str
Span = float | str | range | tuple[float | None, float | None]


class Constraints(Limits, total=False):
    moves: int | str | range | tuple[int | None, int | None] | None
    """The length of the shortest solution: 8, (8, 12), (8, None), range(8, 13) or "8..12"."""
    tier: str | tuple[str | None, str | None] | None
    one_solution: bool
    can_strand: bool | None
    never_strands: bool
    """The same as can_strand=False."""
    unsolvable: bool
    where: Mapping[str, Span | None]
    """Values of any columns, as in {"stoppers": (1, None), "world": "ice"}. None is an empty cell."""
    exclude: Grids
    """Boards to leave out, also if rotated, mirrored, tidied, or with the marbles elsewhere."""


def generate(
    size: Size | Iterable[Size],
    count: int = 1,
    *,
    seed: int | None = None,
    each: bool = False,
    walls: float | Iterable[float] | None = None,
    reds: int = 1,
    blues: int = 1,
    holes: int | None = None,
    pits: int = 0,
    sticky: int = 0,
    red_targets: int = 0,
    blue_targets: int = 0,
    coins: int = 0,
    thin_walls: float = 0.0,
    longest: bool = False,
    effort: int | None = None,
    seconds: float | None = None,
    **constraints: Unpack[Constraints],
) -> Boards:
    """New boards of a size such as (8, 8) or "8x8", no two alike: with `each`, `count` of every length.

    The arguments are the options of `tiltgraph generate`, and the same seed gives the same boards as there.
    With a list of sizes or of `walls`, there are `count` boards for each combination.
    `holes` is one by default, or none if there are targets. With `coins` it may be 0.
    `constraints` are `moves`, `tier`, `one_solution`, `can_strand`, `never_strands`, `unsolvable`, `where`
    and `exclude`.
    """
    making = {
        "sizes": _sizes(size),
        "count": count,
        "seed": _seed(seed),
        "each": each,
        "walls": [] if walls is None else list(walls) if isinstance(walls, Iterable) else [walls],
        "reds": reds,
        "blues": blues,
        "holes": holes,
        "pits": pits,
        "sticky": sticky,
        "red_targets": red_targets,
        "blue_targets": blue_targets,
        "coins": coins,
        "thin_walls": thin_walls,
        "longest": longest,
        "effort": effort,
        "seconds": seconds,
    }
    return _boards_of(*_native.generate(making, *_convert(**constraints)), is_counted=True)


def select(
    boards: Grids,
    *,
    tidy: bool = False,
    dedupe: bool = False,
    sort: str | None = None,
    descending: bool = False,
    take: int | None = None,
    ramp: int | None = None,
    shuffle: bool = False,
    seed: int | None = None,
    keep: Grids = (),
    results: Path | Iterable[Path] = (),
    **constraints: Unpack[Constraints],
) -> Boards:
    """Filters, sorts and picks boards, as `tiltgraph select` does. `constraints` are those of `generate`.

    The boards of `keep` go into the `ramp` whatever they are. A data frame's other columns become each board's `own`,
    and `to_table()` of the result has them as columns again.
    """
    if ramp is not None and (sort, take) != (None, None):
        raise ValueError("a ramp has its own order and length: leave out sort and take")
    if seed is not None and not shuffle:
        raise ValueError("a seed is for shuffle=True")
    count = take if ramp is None else ramp
    picking = _picking(sort, descending, count) | {"tidy": tidy, "dedupe": dedupe, "is_ramp": ramp is not None}
    picking |= {"keep": loaded(keep, stacklevel=2), "results": paths_of(results)}
    picking["shuffle_seed"] = _seed(seed) if shuffle else None
    picked = _native.select(source_of(boards), picking, *_convert(**constraints))
    return _boards_of(*picked, is_counted=count is not None)


def tweak(
    board: Grid,
    *,
    sort: str | None = None,
    descending: bool = False,
    take: int | None = None,
    **constraints: Unpack[Constraints],
) -> Boards:
    """`select` among the edits of one cell or side of a board. Each is named after its edit."""
    picking = _picking(sort, descending, take) | {"among_edits": True}
    picked = _native.select(source_of([Board(board)]), picking, *_convert(**constraints))
    return _boards_of(*picked, is_counted=take is not None)


def _picking(sort: str | None, descending: bool, take: int | None) -> dict[str, object]:
    switches = dict.fromkeys(["among_edits", "tidy", "dedupe", "is_ramp"], False)
    order = {"sort": sort, "descending": descending, "shuffle_seed": None}
    return {**switches, **order, "take": take, "keep": [], "results": []}


def _boards_of(boards: list[Board], rejected: Iterable[Any], shortfall: str | None, is_counted: bool) -> Boards:
    rejections = [Rejection(*fields) for fields in rejected]
    warn_of(rejections, stacklevel=3)
    if shortfall and is_counted:
        warnings.warn(shortfall, stacklevel=3)
    return Boards(boards, rejections)


def _seed(given: int | None) -> int:
    return secrets.randbits(32) if given is None else given


def _sizes(given: Any) -> list[tuple[int, int]]:
    sizes = given.split(",") if isinstance(given, str) else list(given) if isinstance(given, Iterable) else []
    # A pair of numbers is one size.
    are_several = sizes and all(isinstance(size, Iterable) for size in sizes)
    return [_rows_and_columns(size) for size in (sizes if are_several else [given])]


def _rows_and_columns(size: Size) -> tuple[int, int]:
    try:
        rows, columns = map(int, size.lower().split("x")) if isinstance(size, str) else size
    except (TypeError, ValueError):
        raise ValueError(f'{size!r} is no size: give rows and columns, as (8, 8) or "8x8"') from None
    return rows, columns


def _convert(
    moves: Span | None = None,
    tier: str | tuple[str | None, str | None] | None = None,
    one_solution: bool = False,
    can_strand: bool | None = None,
    never_strands: bool = False,
    unsolvable: bool = False,
    where: Mapping[str, Span | None] | None = None,
    exclude: Grids = (),
    **limits: Unpack[Limits],
) -> tuple[dict[str, object], Limits]:
    def condition(column: str, span: Span | None) -> str:
        if not isinstance(span, range | tuple | list):
            return f"{column}={'' if span is None else span}"
        return f"{column}=" + "..".join("" if end is None else str(end) for end in _ends(span))

    if can_strand and never_strands:
        raise ValueError("give can_strand or never_strands, not both")
    criteria: dict[str, object] = {
        "moves": None if moves is None else _ends(moves, int),
        "tier": None if tier is None else _ends(tier),
        "one_solution": one_solution,
        "can_strand": False if never_strands else can_strand,
        "unsolvable": unsolvable,
        "conditions": [condition(*item) for item in (where or {}).items()],
        "exclude": loaded(exclude, stacklevel=3),
    }
    return criteria, limits_of(**limits)


def _ends(span: Any, parse: Callable[[str], object] = str) -> tuple[Any, Any]:
    """Both included."""
    if isinstance(span, range):
        if span.step != 1:
            raise ValueError(f"{span} has gaps")
        return span.start, span.stop - 1
    if isinstance(span, str):
        ends = [parse(end) if end else None for end in span.split("..", 1)]
        return ends[0], ends[-1]
    least, most = span if isinstance(span, tuple | list) else (span, span)
    return least, most
