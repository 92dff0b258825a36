"""The observation: a fixed layout, filled from a view alone."""

import json
import random
import re
from array import array
from itertools import islice
from math import prod
from pathlib import Path

import pytest
from hypothesis import given

import cassino
from cassino import DECK, player_view, position, testing
from cassino.adapters import _encoder, observations
from cassino.adapters._numbering import V1, V2
from cassino.adapters.actions import IllegalActionError
from cassino.adapters.observations import LAYOUT, SIZE, observe, observe_float32
from tests.support import share_of_examples

HERE = Path(__file__).parent
CARRY = cassino.Scoring(ties=cassino.Ties.CARRY)


def parts(numbers):
    rest, shapes = iter(numbers), LAYOUT if len(numbers) == SIZE else V1.shapes
    return {name: list(islice(rest, prod(shape))) for name, shape in shapes.items()}


def filled(part):
    return {place: number for place, number in enumerate(part) if number}


def by_card(part):
    return {str(DECK[place]): number for place, number in filled(part).items()}


def card_rows(part):
    assert set(part) <= {0, 1}
    rows = {}
    for place, number in enumerate(part):
        if number:
            rows.setdefault(place // 52, []).append(str(DECK[place % 52]))
    return {row: " ".join(cards) for row, cards in rows.items()}


def test_version_2_is_the_default():
    view = player_view(cassino.new_game(seed=1), 0)
    assert (observations.VERSION, SIZE) == (2, 1574)
    assert observe(view) == observe(view, version=2)
    assert observe_float32(view) == observe_float32(view, version=2)


def test_version_1_keeps_its_layout():
    assert list(V1.shapes.items()) == [
        *((name, (52,)) for name in ("hand", "unseen", "loose", "build_names", "build_multiple")),
        ("build_values", (16, 52)),
        ("build_owners", (4, 52)),
        ("piles", (4, 52)),
        ("spelled", (123,)),
        *((name, (4,)) for name in ("to_move", "dealer", "last_capturer")),
        *((name, (4,)) for name in ("hand_sizes", "sweeps", "scores")),
        ("stock_size", (1,)),
    ]


def test_version_1_keeps_its_meaning():
    state = position(
        ["9S", "9H 5H", "7C 2C"],
        "4C 9[6D+3S]@0 7[4D+3D|7D]@2",
        cassino.Rules(players=3, target=20),
        to_move=1,
        dealer=0,
        piles=["KS KH", "", "QS QH"],
        sweeps=[6, 0, 3],
        last_capturer=2,
        scores=[5, 10, 0],
    )
    seen = parts(observe(player_view(state, 1), [18, 114], version=1))
    assert {name: card_rows(seen.pop(name)) for name in list(seen)[:8]} == {
        "hand": {0: "5H 9H"},
        "unseen": {0: "2C 7C 9S"},
        "loose": {0: "4C"},
        "build_names": {0: "3D 3S"},
        "build_multiple": {0: "3D 4D 7D"},
        "build_values": {6: "3D 4D 7D", 8: "3S 6D"},
        "build_owners": {1: "3D 4D 7D", 2: "3S 6D"},
        "piles": {1: "QH QS", 2: "KH KS"},
    }
    assert seen == {
        "spelled": [action in (18, 114) for action in range(123)],
        "to_move": [1, 0, 0, 0],
        "dealer": [0, 0, 1, 0],
        "last_capturer": [0, 1, 0, 0],
        "hand_sizes": [0.5, 0.5, 0.25, 0],
        "sweeps": [0, 0.125, 0.25, 0],
        "scores": [0.5, 0, 0.25, 0],
        "stock_size": [0],
    }
    assert observe(player_view(cassino.new_game(seed=1), 0), version=1)[-1] == 40 / 52


def test_version_2_means_what_the_manual_says():
    state = position(
        ["9S JC JD", "9H 5H 5S KD", "7C JH JS", "2C QC QD", "2D QH KC", "2H KH KS"],
        "4C 5D 9[6D+3S]@0 7[4D+3D|7D]@2",
        cassino.Rules(players=6, target=20, stealing=True, scoring=CARRY),
        to_move=1,
        dealer=0,
        piles=["5C AH", "QS", "", "", "", "TC 8C 8D AS 3C"],
        sweeps=[0, 0, 0, 0, 0, 13],
        last_capturer=5,
        scores=[5, 10, 0, 0, 0, 0],
        carried=(6, 1),
    )
    seen = parts(observe(player_view(state, 1), [18, 114, 64], version=2))
    assert by_card(seen["built_to"]) == {
        **dict.fromkeys(["3S", "6D"], 9 / 16),
        **dict.fromkeys(["3D", "4D", "7D"], 7 / 16),
    }
    assert by_card(seen["built_by"]) == {"3S": 1, "6D": 1, "3D": 2 / 6, "4D": 2 / 6, "7D": 2 / 6}
    assert filled(seen["builds"]) == {1 * 16 + 6: 1, 5 * 16 + 8: 1}
    assert card_rows(seen["piles"]) == {0: "QS", 4: "AS 3C 8C 8D TC", 5: "AH 5C"}
    assert card_rows(seen["can_capture"]) == {0: "5H 5S 9H"}
    assert card_rows(seen["can_build"]) == {0: "5H 5S"}
    assert filled(seen["can_announce"]) == {4: 1, 8: 1}
    # A count by rank reads as if the cards had the lowest suits.
    assert list(card_rows(seen["ranks"]).values()) == [
        "5C 5D 9C KC",
        "2C 2D 2H 7C 9C JC JD JH JS QC QD QH KC KD KH",
        *("4C 5C", "5C", "4C"),
        *("5C 5D 9C", "5C 5D", "5C 5D 9C", "5C 5D"),
    ]
    assert by_card(seen["pile_order"]) == {
        **{"5C": 1, "AH": 1 / 2, "QS": 1},
        **{"TC": 1, "8C": 1 / 2, "8D": 1 / 3, "AS": 1 / 4, "3C": 1 / 5},
    }
    assert seen["hand_sizes"] == [4 / 16, *[3 / 16] * 5]
    assert (filled(seen["sweeps"]), filled(seen["scores"])) == ({4: 0.5}, {0: 0.5, 5: 0.25})
    assert (filled(seen["dealer"]), filled(seen["last_capturer"])) == ({5: 1}, {4: 1})
    assert seen["carried"] == [6 / 20, 1 / 20]


@pytest.mark.parametrize("few", [_encoder.MAX_LISTED, 0], ids=["listed", "as on a crowded table"])
@pytest.mark.parametrize("version", [1, 2])
def test_saved_observations_never_change(version, few, monkeypatch):
    """Each line has a view, the steps so far, and each number that is not 0, by its place."""
    monkeypatch.setattr(_encoder, "MAX_LISTED", few)
    lines = (HERE / f"observations_{version}.jsonl").read_text().splitlines()
    assert len(lines) > 10
    for saved in map(json.loads, lines):
        view = cassino.from_dict(saved["view"])
        numbers = observe(view, saved["spelled"], version=version)
        assert len(numbers) == saved["size"]
        assert filled(numbers) == {int(place): one for place, one in saved["numbers"].items()}


@share_of_examples(0.4)
@given(testing.states() | testing.states(cassino.SOUTH_AFRICAN.replace(players=3)))
def test_a_crowded_table_is_asked_about_with_the_same_result(state):
    view = player_view(state, state.to_move)
    listed = observe(view, version=2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_encoder, "MAX_LISTED", 0)
        assert observe(view, version=2) == listed


def test_the_manual_gives_the_start_and_shape_of_each_part():
    page = (HERE.parents[1] / "docs" / "actions.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d ×n]+) \| (\d*) ?\| (\d*) ?\|", page, re.MULTILINE)
    for column, layout in enumerate((V1, V2)):
        listed = {
            name: (int(starts[column]), shape.replace("n", str(layout.seats)))
            for name, shape, *starts in rows
            if starts[column]
        }
        assert listed == {
            name: (layout.starts[name], " × ".join(map(str, shape)))
            for name, shape in layout.shapes.items()
        }


@pytest.mark.parametrize(
    ("rules", "excess"),
    [
        (cassino.Rules(players=5), "5 players"),
        (cassino.Rules(hand_size=5), "hands of 5"),
        (cassino.Rules(stealing=True), "the order of the piles"),
        (cassino.Rules(scoring=CARRY), "carried points"),
    ],
)
def test_version_1_refuses_rules_that_it_cannot_hold(rules, excess):
    with pytest.raises(cassino.CassinoError, match=f"no room for {excess}.* version=2"):
        observe(player_view(cassino.new_game(rules, seed=1), 0), version=1)


def test_version_1_counts_in_fours_under_any_deal():
    state = cassino.new_game(cassino.Rules(pack=cassino.Pack.FORTY, hand_size=3), seed=1)
    assert parts(observe(player_view(state, 0), version=1))["hand_sizes"] == [0.75, 0.75, 0, 0]


def test_partners_see_their_pile_first():
    state = position(
        [1, 1, 1, 1], "", cassino.PARTNERSHIP, piles=["KS KH", "QS QH"], last_capturer=0
    )
    assert card_rows(parts(observe(player_view(state, 3)))["piles"]) == {0: "QH QS", 1: "KH KS"}


@share_of_examples(0.6)
@given(testing.states() | testing.states(deal_over=True))
def test_numbers_are_in_range_and_hide_the_unseen_cards(state):
    for seat in range(state.rules.players):
        view = player_view(state, seat)
        numbers = observe(view, version=2)
        assert len(numbers) == V2.size
        assert 0 == min(numbers) < max(numbers) == 1
        assert any(parts(numbers)["to_move"]) != state.deal_over
        sample = cassino.sample_state(view, random.Random(0))
        assert observe(player_view(sample, seat), version=2) == numbers


@pytest.mark.parametrize("version", [1, 2])
def test_the_buffer_holds_the_same_numbers_and_is_the_callers_own(version):
    view = player_view(position(["9H 5H", 2], "4C 9[6D+3S]@1", stock=8, seed=1), 0)
    for spelled in ([18, 114], []):
        numbers = observe_float32(view, spelled, version=version)
        assert numbers.typecode == "f"
        assert numbers == array("f", observe(view, spelled, version=version))
        numbers[0] = 7


@pytest.mark.parametrize("observe", [observe, observe_float32])
def test_bad_arguments_are_refused(observe):
    state = cassino.new_game(seed=1)
    with pytest.raises(TypeError, match="must be a PlayerView, not GameState"):
        observe(state)
    with pytest.raises(IllegalActionError, match="from 0 to 122"):
        observe(player_view(state, 0), [123])
    with pytest.raises(cassino.CassinoError, match="version must be from 1 to 2, not 3"):
        observe(player_view(state, 0), version=3)
    with pytest.raises(TypeError, match="version must be an int, not NoneType"):
        observe(player_view(state, 0), version=None)
