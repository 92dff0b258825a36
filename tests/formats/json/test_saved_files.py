"""Every later release must open what an earlier one saved. Never change a file: add to them."""

import pytest

import cassino
from cassino import (
    SOUTH_AFRICAN,
    Bonus,
    Build,
    Capture,
    CardSet,
    CardValues,
    Finish,
    Trail,
    from_dict,
    player_view,
    to_dict,
)
from tests.formats.games import kept_text

from .files import FILES, kept, load


def assert_says_all_of(new, old):
    """Data that is written today has each field of an earlier version's, with the same value."""
    if isinstance(old, dict):
        # A later release may group a build in another way, and gives a composed state's deck.
        for name, value in old.items():
            if name not in ("version", "groups") and (name, value) != ("decks", None):
                assert_says_all_of(new[name], value)
    elif isinstance(old, list):
        for new_entry, old_entry in zip(new, old, strict=True):
            assert_says_all_of(new_entry, old_entry)
    else:
        assert new == old


@pytest.mark.parametrize("name", sorted({*FILES} - {"version_1/parts"}))
def test_it_opens_whole(name):
    assert_says_all_of(to_dict(load(name)), kept(name))


def test_a_finished_game():
    state = load("version_1/finished")
    assert (state.winner, state.scores, len(state.log)) == (1, (7, 13), 48)
    assert next(cassino.replay(state)) == cassino.new_game(state.rules, seed=7)


def test_a_game_with_every_switch():
    state = load("version_1/every_switch")
    assert state.rules == cassino.read_record(kept_text("every_switch.txt")).rules
    assert (state.deal_number, state.scores) == (2, (10, 6, 16))
    assert (state.hands[0], state.loose) == (CardSet("AH 8C 9C JH"), CardSet("AD 7H"))


def test_a_composed_state():
    state = load("version_1/composed")
    assert (state.hands[1], state.sweeps, state.scores) == (CardSet("AD"), (2, 0), (3, 8))
    assert " ".join(map(str, state.stock)) == "TH JC 6S TS 5C 9D 2H 4S"


def test_a_view_and_a_state_sampled_from_it():
    view = load("version_1/view")
    assert (view.seat, view.hand, view.hand_sizes) == (2, CardSet("5C QH"), (2, 2, 2, 2))
    assert (view.rules, view.scores, len(view.deals)) == (cassino.PARTNERSHIP, (11, 11), 2)
    assert cassino.player_view(load("version_1/sampled"), 2) == view


def test_the_parts():
    state, deal = (
        cassino.position(["9H 5H", "9S 2C"], "4C 9[5D+4H|9D]@1"),
        load("version_1/finished").deals[0],
    )
    *parts, selection, play, scorecard, whole = map(from_dict, kept("version_1/parts"))
    names = ["classic", "royal", "draw", "simple", "partnership", "spade", "swedish", "finnish"]
    assert parts[:8] == [cassino.PRESETS[name] for name in names]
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


def test_a_half_known_position_and_its_view():
    state, view = load("version_2/half_known"), load("version_2/half_known_view")
    assert (state.hands[1], len(state.stock), len(view.unseen)) == (CardSet("8D"), 8, 47)
    assert player_view(state, 0) == view


def test_a_game_taken_over_in_which_a_side_went_out():
    state = load("version_2/went_out")
    assert (state.rules.finish, state.rules.add_for_partner) == (Finish.AT_ONCE, True)
    assert (state.dealer, state.scores, state.winner) == (1, (20, 21), 1)
    assert (state.hands[0], len(state.log)) == (CardSet("KD"), 46)


def test_a_composed_steal_with_its_view_and_its_play():
    state, view, play = (
        load(f"version_3/{name}") for name in ("steal", "steal_view", "steal_play")
    )
    assert [" ".join(map(str, pile)) for pile in state.ordered_piles] == ["2C AS", "9D 4D"]
    assert (state.rules, cassino.player_view(state, 0)) == (SOUTH_AFRICAN, view)
    assert (play, play.stolen) == (state.last_play, CardSet("TC TH"))


def test_six_players_with_carried_points_and_a_named_dealer():
    state, deal = load("version_3/six_carried"), load("version_3/six_carried_deal")
    assert (state.rules.players, state.deal_number, state.dealer) == (6, 2, 3)
    assert (next(cassino.replay(state)).carried, state.deals) == ((1, 2), (deal,))


def test_a_game_with_bonuses_and_its_public_view():
    state, view = load("version_4/bonuses"), load("version_4/bonuses_public_view")
    assert (state.rules.values, state.rules.multiple_builds) == (CardValues.CHOICE, False)
    assert state.rules.scoring.bonuses == (Bonus("KH", 2), Bonus("7C 7D 7H", 1, most=True))
    assert sum(card.bonuses for card in state.deals[0].scorecards) == 3
    assert cassino.public_view(state) == view


def test_a_guess_that_was_played_on():
    first, state = cassino.replay(load("version_4/adopted"))
    assert (first.made_up, state.made_up) == (first.hands[1] | first.stock, CardSet())
    assert str(state.builds[0]) == "12[QH|QS]@0"


def test_notes_of_a_game_with_draw():
    state = load("version_4/notes")
    assert [len(earlier.made_up) for earlier in cassino.replay(state)] == [46, 42, 42]
    assert "Seed" not in cassino.write_record(state)


@pytest.mark.parametrize("release", ["2.0.0", "3.0.0"])
def test_a_position_whose_cards_out_of_play_were_drawn(release):
    """2.0.0 did not write the field, so there it is inferred."""
    first, last = cassino.replay(load(f"{release}/rest_made_up"))
    assert (first.rest_made_up, last.rest_made_up) == (True, False)


def test_no_other_old_state_is_taken_for_such_a_one():
    states = [load(name) for name in FILES if name.startswith("version") and "parts" not in name]
    firsts = [next(cassino.replay(s)) for s in states if isinstance(s, cassino.GameState)]
    assert {first.rest_made_up for first in firsts} == {False}


def test_a_view_of_a_made_up_hand():
    view = load("3.0.0/made_up_view")
    assert (view.made_up, len(view.hand)) == (view.hand, 2)


def test_low_aces_and_a_duty_to_capture_with_stealing():
    low, steal = load("3.0.0/ace_low"), load("3.0.0/steal_if_able")
    assert (low.rules.values, low.piles[0]) == (CardValues.ACE_LOW, CardSet("AD QC KH"))
    assert steal.rules == SOUTH_AFRICAN.replace(must_capture=cassino.MustCapture.IF_ABLE)
    assert steal.last_play.stolen == CardSet("7D")
