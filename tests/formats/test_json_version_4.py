"""JSON of version 4, which every later release must open. Never change a file: add to them."""

import json
from pathlib import Path

import pytest

import cassino
from cassino import Bonus, CardSet, CardValues, from_dict, to_dict

from .games import assert_says_all_of

FOLDER = Path(__file__).parent / "version_4"


def kept(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_it_opens_whole(path):
    assert kept(path.stem)["version"] == 4
    assert_says_all_of(to_dict(from_dict(kept(path.stem))), kept(path.stem))


def test_a_game_with_bonuses_and_its_public_view():
    state, view = from_dict(kept("bonuses")), from_dict(kept("bonuses_public_view"))
    assert (state.rules.values, state.rules.multiple_builds) == (CardValues.CHOICE, False)
    assert state.rules.scoring.bonuses == (Bonus("KH", 2), Bonus("7C 7D 7H", 1, most=True))
    assert sum(card.bonuses for card in state.deals[0].scorecards) == 3
    assert cassino.public_view(state) == view


def test_a_guess_that_was_played_on():
    first, state = cassino.replay(from_dict(kept("adopted")))
    assert (first.made_up, state.made_up) == (first.hands[1] | first.stock, CardSet())
    assert str(state.builds[0]) == "12[QH|QS]@0"


def test_notes_of_a_game_with_draw():
    state = from_dict(kept("notes"))
    assert [len(earlier.made_up) for earlier in cassino.replay(state)] == [46, 42, 42]
    assert "Seed" not in cassino.write_record(state)


@pytest.mark.parametrize("damage", [list.pop, list.reverse])
def test_a_composed_deck_must_fit_its_opening(damage):
    data = kept("adopted")
    damage(data["decks"][0])
    with pytest.raises(cassino.NotationError, match=r"^decks\[0\]: These are not the opening's"):
        from_dict(data)
