import random

import numpy
import pandas
import pytest
from tiltgraph import Board, generate, grade

BOARD = Board(".#R./B.../O#..")


def test_lists_and_missing_answers_never_stop_the_run():
    lists = [list("RDLD"), ("right", "down", "left", "down"), numpy.array(list("RDLD")), b"RDLD"]
    missing = [None, float("nan"), pandas.NA]
    answers = [*lists, *missing, "I would roll red down.", "\ud800", object(), [0, 1]]
    grades = grade([BOARD] * len(answers), answers)
    assert grades["tilts"] == ["RDLD"] * 4 + [None] * 7
    assert grades["ending"] == ["escaped"] * 4 + ["invalid"] * 7
    assert grades["verdict"][4:8] == ["there is no answer"] * 3 + ["`I` is no tilt"]


def test_unsolvable_is_right_only_for_a_board_that_is():
    grades = grade(["R#O", "R#O", "R#O", BOARD], [-1, "Unsolvable.", "R", "-1"])
    assert grades["ending"] == ["unsolvable", "unsolvable", "unfinished", "gave_up"]
    assert grades["optimal"] == [True, True, False, False]


@pytest.mark.parametrize(
    ("answer", "first_mistake", "distance_left"),
    [("RDLD", None, 0), ("RDL", None, 1), ("", None, 4), ("RRDLD", 2, 0), ("RDLDU", 5, 0), ("D", 1, None)],
)
def test_a_near_miss_is_told_from_nonsense(answer, first_mistake, distance_left):
    (row,) = grade([BOARD], [answer])
    assert (row["first_mistake"], row["distance_left"]) == (first_mistake, distance_left)
    assert row["optimal"] == BOARD.play(answer).optimal == (answer == "RDLD")


def test_the_new_columns_agree_with_solving_after_each_tilt():
    dice = random.Random(1)
    boards = generate("6x6", 150, seed=1, moves=(2, None)) + generate("6x6", 150, seed=1, red_targets=1, pits=1)
    answers = [(board.solve() or "")[:2] + "".join(dice.choices("DLRU", k=3)) for board in boards]

    def distance(board):
        return len(board.solve() or "") or None

    for board, answer, row in zip(boards, answers, grade(boards, answers), strict=True):
        left, mistakes = distance(board), []
        for number, tilt in enumerate(answer, 1):
            before = left
            if board:
                move = board.tilt(tilt)
                board = move.board
                left = distance(board) if board else {"escaped": 0, "lost": None}[move.outcome]
            if not before or left != before - 1:
                mistakes.append(number)
        assert (row["first_mistake"], row["distance_left"]) == (min(mistakes, default=None), left)


def test_a_board_whose_graph_is_past_the_limit_is_still_graded():
    (board,) = generate("12x12", seed=1, moves=2, where={"states": (200, None)})
    (row,) = grade([board], [board.solve()], max_states=100)
    assert row["optimal"] and row["distance_left"] is None


def test_a_prompt_shows_the_board_and_is_no_answer_itself():
    assert str(BOARD) in BOARD.prompt()
    assert grade([BOARD], [BOARD.prompt()])["ending"] == ["invalid"]
