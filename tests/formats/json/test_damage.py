"""Damaged data is refused with the name of the field, and never becomes an impossible state."""

import copy
import pickle
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import GameState, Move, NotationError, from_dict, to_dict
from tests.formats.games import through_json
from tests.support import finish_deal, play, share_of_examples

from .files import FILES, kept

GONE = object()
DATA = {
    **{name.partition("/")[2]: kept(name) for name in FILES if name != "version_1/parts"},
    **{part["type"]: part for part in kept("version_1/parts")},
}


def changed(data, path, value):
    data = inner = copy.deepcopy(data)
    *way, last = path
    for step in way:
        inner = inner[step]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    return data


def paths(data, path=()):
    if isinstance(data, (dict, list)):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, key), value
            yield from paths(value, (*path, key))


def trail(card):
    return to_dict(cassino.Trail(card))


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("trail", "version", 5, "version: This is version 5 of the format"),
        ("trail", "version", 0, "version must be at least 1"),
        ("trail", "version", True, "version: Expected a whole number, but found true."),
        ("trail", "version", GONE, "version: This field is missing."),
        ("trail", "type", "pass", "type: Expected one of state, view,"),
        ("trail", "type", {}, "type: Expected a string, but found an object."),
        ("trail", "card", "7h", "card: Expected a card such as '9H' or 'TD', but found '7h'."),
        ("trail", "card", 10**5000, "card: Expected a card such as '9H' or 'TD', but found a huge"),
        ("trail", "targets", ["4C"], "targets: A trail has no targets."),
        ("capture", "value", 9, "The field 'value' is misplaced, misspelt or from a newer"),
        ("capture", "targets", "4C", "targets: Expected a list, but found '4C'."),
        ("capture", "targets", ["4C", "4C"], "targets: 4C is named twice."),
        ("capture", "targets", ["4C"] * 10**5, "targets: Expected 0 to 52 entries"),
        ("build", "value", 9.5, "value: Expected a whole number, but found 9.5."),
        ("rules", "jokers", 2, "The field 'jokers' is"),
        ("rules", "draw", 1, "draw: Expected true or false, but found 1."),
        ("rules", "values", "wild", "values: Expected one of classic, royal, nordic"),
        ("rules", "scoring", [], "scoring: Expected an object, but found a list."),
        ("rules", "scoring.ace", -1, "scoring: ace must be at least 0"),
        ("rules", "target", 2**3000, "target must fit in 2048 bits"),
        ("table_build", "value", 8, "groups: '4H 5D' does not add up to 8."),
        ("table_build", "groups", [["9D"]], "groups: A build has at least two cards."),
        ("table_build", "groups", [["9D"], ["9D"]], "groups: 9D is named twice."),
        ("table_build", "cards", [], "cards: Expected 4H 5D 9D from the rest of the data"),
        ("scorecard", "total", 12, "total: Expected 2 from the rest of the data, but found 12."),
        ("play", "seat", 6, "seat must be from 0 to 5"),
        ("selection", "card", "9H", "moves: Each move must have the selection's card"),
        ("selection", "why_not.capture", None, "why_not.capture: Expected an object"),
        ("finished", "seed", 7, "seed: Expected a string, but found 7."),
        ("finished", "seed", "7e3", "seed: Expected the digits of a whole number"),
        ("finished", "seed", "9" * 617, "seed: seed must fit in 2048 bits"),
        ("finished", "seed", "8", "deals[0].opening.loose: Expected"),
        ("finished", "winner", 0, "winner: Expected 1 from the rest of the data, but found 0."),
        ("finished", "game_over", 1, "game_over: Expected true from the rest of the data"),
        ("finished", "decks", [], "decks: Expected 2 entries, but found 0."),
        ("finished", "deals", [{}] * 1001, "deals: Expected 1 to 1000 entries, but found 1001."),
        ("finished", "deals.0.log.47", GONE, "deals[0].log: The deal is not over after these 47"),
        ("finished", "deals.0.scorecards.1.aces", 4, "deals[0].scorecards[1].aces: Expected 3"),
        ("finished", "log.3.move", trail("KS"), "log: Once a deal is over, this must be"),
        ("every_switch", "rules.players", 7, "rules: players must be from 2 to 6"),
        ("every_switch", "decks.0.51", GONE, "decks[0]: A deck has 52 cards, not 51"),
        ("every_switch", "deals.0.log.0.move", trail("KD"), "deals[0].log[0]: You do not hold KD."),
        ("every_switch", "hands.0.0", "AS", "hands[0]: Expected AH 8C 9C JH from the rest"),
        ("every_switch", "stock.0", "AS", "stock[0]: Expected"),
        ("every_switch", "builds.0.owner", 2, "builds[0].owner: Expected 0"),
        ("every_switch", "builds.0.groups", [["2C", "JD"]], "builds[0].groups: '2C JD'"),
        ("composed", "hands.0", ["KC"], "log: Seat 0 has had 3 cards, but 4 are"),
        ("composed", "hands.1", [], "log: Seat 1 has had 3 cards, but 2 are"),
        ("composed", "hands.1", ["9H"], "log: 9H is named twice"),
        ("composed", "stock.7", GONE, "opening.stock_size: Expected 7"),
        ("composed", "opening.scores", [30, 0], "opening: With scores (30, 0), side 0 has already"),
        ("composed", "log.0.move.value", 99, "log[0]: In this game no card could capture"),
        ("sampled", "opening.scores", [0, 0], "opening.scores[0]: Expected 11"),
        ("view", "hand.0", "KS", "log: KS is named twice"),
        ("view", "seat", 4, "seat must be from 0 to 3, not 4"),
        ("view", "side", 1, "side: Expected 0"),
        ("view", "deals", [], "deal_number: Expected 1"),
        ("went_out", "deals.0.opening.scores", [30, 0], "deals[0].opening: With scores"),
        ("steal", "ordered_piles.1", ["4D", "9D"], "ordered_piles[1][0]: Expected '9D'"),
        ("steal", "opening.ordered_piles", GONE, "opening: It has ordered_piles with stealing"),
        ("steal", "opening.ordered_piles.0.0", GONE, "opening.piles[0]: Expected"),
        ("steal", "opening.loose", ["KH"], "opening: With pack=FORTY there is no KH"),
        ("steal", "opening.carried", [1, 0], "opening: carried points need ties=CARRY"),
        ("steal", "carried", [1, 0], "carried[0]: Expected 0"),
        ("steal_play", "stolen", ["AC"], "stolen: Stolen cards are among"),
        ("six_carried", "opening.carried", [9, 9], "opening.carried[0]: Expected"),
        ("adopted", "decks.0.0", GONE, "decks[0]: These are not the opening's"),
        ("adopted", "decks.0", DATA["adopted"]["decks"][0][::-1], "decks[0]: These are not the"),
        ("ace_low", "log.0.seat", False, "log[0].seat: Expected 0 from the rest of the data"),
        ("made_up_view", "made_up", ["KH"], "made_up: The hand does not have KH."),
        ("made_up_view", "opening.rest_made_up", 1, "opening.rest_made_up: Expected true or"),
        ("made_up_view", "opening.rest_unseen", True, "opening.rest_made_up: No cards are out"),
        ("finished", "opening.rest_made_up", True, "opening.rest_made_up: Expected false"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_the_error_names_the_field_and_the_cause(name, path, value, message):
    steps = [int(step) if step.isdigit() else step for step in path.split(".")]
    with pytest.raises(NotationError, match="^" + re.escape(message)):
        from_dict(changed(DATA[name], steps, value))


def test_a_view_in_which_nobody_can_answer_for_a_build_is_refused():
    state = play(cassino.position(["5H 9H", "2C 3C"], "4C"), "5H + 4C = 9")
    data = to_dict(cassino.player_view(state, 1)) | {"unseen": ["KS"]}
    with pytest.raises(NotationError, match=r"log\[0\]: To build 9 you need another card"):
        from_dict(data)


def test_a_trail_is_no_sweep():
    with pytest.raises(NotationError, match="sweep: Only a capture"):
        from_dict(DATA["play"] | {"move": trail("7H"), "sweep": True})


def test_cls_refuses_another_type():
    with pytest.raises(NotationError, match="one of state, but found 'view'"):
        from_dict(DATA["view"], GameState)
    with pytest.raises(NotationError, match="one of trail, capture, build, but found 'card'"):
        from_dict(DATA["card"], Move)


@pytest.mark.parametrize("data", [None, [], '{"type": "trail"}', 7])
def test_what_is_no_object_is_both_unreadable_and_of_the_wrong_type(data):
    with pytest.raises(NotationError, match="data must be a dict") as caught:
        from_dict(data)
    assert isinstance(pickle.loads(pickle.dumps(caught.value)), TypeError)


PATHS = {name: list(paths(data)) for name, data in DATA.items()}
JUNK = st.sampled_from([GONE, None, True, -1, 1.5, 10**40, "", "x", [], [[]], {}, ["AS"], b"AS"])


def alike(value):
    """A value that could well stand there, which gets further than junk does."""
    if isinstance(value, bool):
        return st.just(not value)
    if isinstance(value, int):
        return st.integers(0, 17)
    if isinstance(value, list):
        return st.sampled_from([value[1:], value[:-1], value[::-1], value + value[:1]])
    return st.sampled_from(cassino.DECK).map(str)


@share_of_examples(4)
@given(st.data())
def test_mutated_data_is_refused_or_sound(data):
    name = data.draw(st.sampled_from(["composed", "sampled", "view"]) | st.sampled_from(list(DATA)))
    path, was = data.draw(st.sampled_from(PATHS[name]))
    try:
        value = from_dict(changed(DATA[name], path, data.draw(alike(was) | JUNK)))
    except NotationError:
        return
    assert through_json(value) == value
    if isinstance(value, cassino.PlayerView):
        value = cassino.sample_state(value, random.Random(1))
    if isinstance(value, GameState):
        built = [build.cards for build in value.builds]
        places = [*value.hands, value.stock, value.loose, *built, *value.piles]
        cards = [card for place in places for card in place]
        assert len(cards) == len(set(cards))
        assert finish_deal(value).builds == ()
