"""Jacks, queens and kings without a value: clauses 4.3 and 15.3 of the manual's rules."""

import pytest

import cassino
from cassino import (
    Capture,
    InvalidPositionError,
    Reason,
    Rules,
    legal_moves,
    position,
)
from tests.formats.games import through_json
from tests.support import play, refusal, texts

SINGLE, FACES = Rules(multiple_builds=False), Rules(face_builds=True)


def test_4_3_a_face_takes_one_of_its_rank():
    state = position(["KD", "2C"], "QD KC KH")
    assert texts(legal_moves(state, kind=Capture)) == ["KD x KC", "KD x KH"]


def test_a_face_does_not_count_as_zero():
    state = position(["9H 5H", "2C 3C"], "9C 4C KD")
    assert refusal(state, "9H x 9C KD").reason is Reason.FACE_MISMATCH
    assert refusal(state, "5H + 4C KD = 9").reason is Reason.FACE_IN_BUILD


def test_15_3_faces_are_built_on_their_rank_and_captured_by_it():
    state = cassino.apply(position(["QS QC", "5H 7D"], "QH QD 7C", FACES), "qs + qh")
    assert str(state.builds[0]) == "12[QH|QS]@0"
    assert refusal(state, "5H + QH QS 7C = 12").reason is Reason.FACE_IN_BUILD
    assert refusal(state, "5H + 7C = 12").reason is Reason.IMPOSSIBLE_VALUE
    assert texts(legal_moves(play(state, "5H"))) == ["QC x QD QH QS", "QC x QH QS"]
    assert through_json(state) == state
    assert "Build 12" in cassino.to_svg(state)


def test_15_3_the_refusals_name_the_rule():
    state = position(["QS 5C", "5H 7D"], "QH KH", FACES)
    assert "announced as 12" in str(refusal(state, "QS + QH = 10"))
    assert "only with table cards of its rank" in str(refusal(state, "QS + KH = 12"))
    assert "Any of QC QD will" in str(cassino.select(state, "QS", "QH").why_not(cassino.Build))
    for table in ("12[5D+7C]@0", "12[KH|KD]@0", "12[QH+QD]@0"):
        with pytest.raises(InvalidPositionError):
            position(["QS", "5H"], table, FACES)
