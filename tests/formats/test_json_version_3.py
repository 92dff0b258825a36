"""JSON of version 3, which every later release must open. Never change a file: add to them."""

import json
from pathlib import Path

import pytest
from hypothesis import given

import cassino
from cassino import SOUTH_AFRICAN, CardSet, NotationError, Rules, from_dict, testing, to_dict
from tests.support import share_of_examples

from .games import assert_says_all_of, through_json

FOLDER = Path(__file__).parent / "version_3"


def kept(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


def test_a_composed_steal_with_its_view_and_its_play():
    state, view, play = (from_dict(kept(name)) for name in ("steal", "steal_view", "steal_play"))
    assert [" ".join(map(str, pile)) for pile in state.ordered_piles] == ["2C AS", "9D 4D"]
    assert (state.rules, cassino.player_view(state, 0)) == (SOUTH_AFRICAN, view)
    assert (play, play.stolen) == (state.last_play, CardSet("TC TH"))


def test_six_players_with_carried_points_and_a_named_dealer():
    state, deal = from_dict(kept("six_carried")), from_dict(kept("six_carried_deal"))
    assert (state.rules.players, state.deal_number, state.dealer) == (6, 2, 3)
    assert (next(cassino.replay(state)).carried, state.deals) == ((1, 2), (deal,))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_it_opens_whole(path):
    assert_says_all_of(to_dict(from_dict(kept(path.stem))), kept(path.stem))
    assert kept(path.stem)["version"] == 3


def test_a_build_of_the_fifth_seat_comes_back():
    (build,) = cassino.position([1] * 5, "9[5D+4H]@4", Rules(players=5)).builds
    assert through_json(build) == build


@share_of_examples(0.15)
@given(testing.states(deal_over=True))
def test_any_game_with_a_named_dealer_comes_back(end):
    state = end if end.game_over else cassino.next_deal(end, dealer=end.dealer)
    for value in (state, cassino.player_view(state, 1), end.deals[-1]):
        assert to_dict(through_json(value)) == to_dict(value)


@pytest.mark.parametrize(
    ("name", "damage", "words"),
    [
        ("steal", lambda data: data["ordered_piles"][1].reverse(), r"ordered_piles\[1\]\[0\]"),
        ("steal", lambda data: data["opening"].pop("ordered_piles"), "ordered_piles with stealing"),
        ("steal", lambda data: data["opening"]["ordered_piles"][0].pop(), r"opening.piles\[0\]"),
        ("steal", lambda data: data["opening"]["loose"].append("KH"), "there is no KH"),
        ("steal", lambda data: data["opening"].update(carried=[1, 0]), "need ties=CARRY"),
        ("steal", lambda data: data.update(carried=[1, 0]), r"carried\[0\]"),
        ("steal_play", lambda data: data["stolen"].append("AC"), "stolen: "),
        (
            "six_carried",
            lambda data: data["opening"].update(carried=[9, 9]),
            r"opening.carried\[0\]",
        ),
    ],
)
def test_damage_is_named(name, damage, words):
    data = kept(name)
    damage(data)
    with pytest.raises(NotationError, match=words):
        from_dict(data)
