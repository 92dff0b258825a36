"""Files of version 1, which every later release must open. Never change one: add to them."""

import pytest

import cassino
from cassino import Build, Capture, CardSet, Trail, from_dict, read_record, to_dict

from .games import assert_says_all_of, kept_data, kept_text

EVERY_SWITCH = cassino.Rules(
    players=3,
    values=cassino.CardValues.ROYAL,
    faces=cassino.FaceCapture.ONE_OR_THREE,
    draw=True,
    target=30,
    raise_own_build=False,
    raise_with_loose=True,
    builds_in_sums=True,
    merge_equal_builds=True,
    scoring=cassino.Scoring(
        most_cards=2,
        most_spades=2,
        big_cassino=3,
        little_cassino=2,
        ace=2,
        sweep=2,
        last_capture=1,
        each_spade=1,
        jack_of_spades=1,
        sweeps_cancel=True,
        last_round_sweeps=False,
        sweeps_until=12,
    ),
)


def load(name):
    return read_record(kept_text(name)) if name.endswith(".txt") else from_dict(kept_data(name))


@pytest.mark.parametrize("name", ["finished.txt", "finished.json"])
def test_a_finished_game(name):
    state = load(name)
    assert (state.winner, state.scores, len(state.log)) == (1, (7, 13), 48)
    assert next(cassino.replay(state)) == cassino.new_game(state.rules, seed=7)


@pytest.mark.parametrize("name", ["every_switch.txt", "every_switch.json"])
def test_a_game_with_every_switch(name):
    state = load(name)
    assert (state.rules, state.deal_number, state.scores) == (EVERY_SWITCH, 2, (10, 6, 16))
    assert (state.hands[0], state.loose) == (CardSet("AH 8C 9C JH"), CardSet("AD 7H"))
    assert to_dict(state)["seed"] == str(2**128 + 12345)


def test_a_game_with_real_cards():
    state = load("real_cards.txt")
    assert (state.deal_number, state.scores) == (2, (5, 6))
    assert (state.hands[0], state.loose) == (CardSet("4D 7S"), CardSet("JS"))


def test_a_composed_state():
    state = load("composed.json")
    assert (state.hands[1], state.sweeps, state.scores) == (CardSet("AD"), (2, 0), (3, 8))
    assert " ".join(map(str, state.stock)) == "TH JC 6S TS 5C 9D 2H 4S"


def test_a_view_and_a_state_sampled_from_it():
    view = load("view.json")
    assert (view.seat, view.hand, view.hand_sizes) == (2, CardSet("5C QH"), (2, 2, 2, 2))
    assert (view.rules, view.scores, len(view.deals)) == (cassino.PARTNERSHIP, (11, 11), 2)
    assert cassino.player_view(load("sampled.json"), 2) == view


def test_the_parts():
    state, deal = (
        cassino.position(["9H 5H", "9S 2C"], "4C 9[5D+4H|9D]@1"),
        load("finished.txt").deals[0],
    )
    *parts, selection, play, scorecard, whole = map(from_dict, kept_data("parts.json"))
    assert parts[8:] == [
        cassino.Scoring(sweep=0),
        Trail("7H"),
        Capture("9H", "4S 5D"),
        Build("5H", "4C", 9),
        cassino.Card.parse("TD"),
        CardSet("AS 2H"),
        state.builds[0],
    ]
    assert selection.moves == (Build("5H", "4C", 9),)
    assert selection.why_not(Capture).reason is cassino.Reason.DOES_NOT_ADD_UP
    assert (play, scorecard, whole) == (deal.log[0], deal.scorecards[0], deal)


def test_the_presets_keep_their_meaning():
    """Records name their rules by them."""
    names = ["classic", "royal", "draw", "simple", "partnership", "spade", "swedish", "finnish"]
    for name, data in zip(names, kept_data("parts.json"), strict=False):
        assert read_record(
            f"Cassino record 1\nRules: {name}\nSeed: 1\nDeal 1\nEnd"
        ).rules == from_dict(data)


@pytest.mark.parametrize("name", ["finished", "every_switch", "composed", "sampled", "view"])
def test_it_opens_whole(name):
    data = kept_data(f"{name}.json")
    assert_says_all_of(to_dict(from_dict(data)), data)
