"""`position` composes a state, and refuses one that cannot be."""

import pytest

import cassino
from cassino import (
    DRAW,
    PARTNERSHIP,
    ROYAL,
    SIMPLE,
    CardSet,
    InvalidPositionError,
    NotationError,
    Rank,
    Rules,
    player_view,
    position,
)
from tests.support import all_but, finish_deal, play

THREE = Rules(players=3)


def test_a_position_is_deal_one_with_no_history():
    state = position(["9H 5H", "9S 2C"], "4C 9[5D+4H]@1", scores=[3, 4])
    assert (state.deal_number, state.log, state.deals, state.scores) == (1, (), (), (3, 4))
    assert (state.loose, state.builds[0].groups) == (CardSet("4C"), (CardSet("5D 4H"),))
    assert state == position(
        [["9H", "5H"], CardSet("9S 2C")], [*state.builds, *state.loose], scores=(3, 4)
    )
    assert state == position(["9h,5♥", "9S2C"], "9 [ 5d + 4♥ ] @ 1, 4c", scores=iter([3, 4]))


@pytest.mark.parametrize(
    ("hands", "options", "dealer"),
    [
        ([1, 1, 1], {}, 2),
        ([2, 1, 1], {}, 0),
        ([0, 1, 1], {"to_move": 1}, 2),
        ([2, 1, 2], {"to_move": 2, "stock": 12}, 0),
        ([2, 2, 2], {"stock": 2, "rules": THREE.replace(draw=True)}, 1),
    ],
)
def test_the_dealer_is_the_seat_that_plays_last(hands, options, dealer):
    state = position(hands, **{"rules": THREE} | options, seed=1)
    end = finish_deal(state)
    assert state.dealer == end.log[-1].seat == dealer
    assert end.to_move == (dealer + 1) % 3
    assert cassino.next_deal(end).deal_number == 2


def test_any_dealer_may_be_named():
    assert len(finish_deal(position([1, 1], stock=8, dealer=0, seed=1)).log) == 10


def test_a_longer_stock_than_any_deal_has():
    state = position([1, 1], stock=48, seed=1)
    assert (state.round_number, state.round_count) == (1, 7)


def test_what_seed_7_draws_is_pinned_for_good():
    state = position([2, 2], "9[5D+4H]@1", stock=8, seed=7)
    assert [str(hand) for hand in state.hands] == ["2D QH", "AD 9H"]
    assert " ".join(map(str, state.stock)) == "AC 7H QD 8S 3S JH TD JD"


def test_the_seed_fixes_the_later_deals():
    composed, dealt = position(["9H", "9S"], seed=7), cassino.new_game(seed=7)
    assert len({cassino.next_deal(finish_deal(s)).stock for s in (composed, dealt)}) == 1


def test_numbers_are_drawn_by_the_seed_and_honour_builds():
    def draw(seed):
        return position(["9H 5H", 2], "4C 9[5D+4H]@1 8[6D+2H]@1", stock=16, seed=seed)

    assert draw(1) == draw(1) != draw(2)
    for seed in range(20):
        assert [card.rank for card in draw(seed).hands[1]] == [Rank.EIGHT, Rank.NINE]
        assert len(draw(seed).stock) == 16


@pytest.mark.parametrize(
    ("hands", "table", "options", "message"),
    [
        (["9H 9H", "2C 3C"], "", {}, "9H is named twice"),
        (["9H", "9S"], "4H 9[5D+4H]@1", {}, "4H is named twice"),
        (["9H", "9S"], "", {"piles": ["9H", ""]}, "9H is named twice"),
        (["9H", "9S"], "", {"stock": "9S", "rules": DRAW}, "9S is named twice"),
        (["9H", "9S"], "9[5D+3H]@1", {}, "does not add up to 9"),
        (["9H", "9S"], "9[9D+9C]@1", {}, "does not add up to 9"),
        (["9H", "9S"], "9[5D+4H|]@1", {}, "does not add up to 9"),
        (["9H", "9S"], "9[9D]@1", {}, "has one card"),
        (["9H", "9S"], "9[9D+KC]@1", {}, "KC, which has no value"),
        (["9H", "JS"], "11[9D+2C]@1", {}, "No card in this game"),
        (["9H", "JS"], "19[9D+TC]@1", {}, "No card in this game"),
        (["9H", "JS"], "17[7D+TC]@1", {}, "No card in this game"),
        (["9H", "8S"], "9[5D+4H]@1", {}, "Seat 1 owns a build of 9"),
        (["AH", "8S"], "1[AC|AD]@0 14[9C+5C]@0", {"rules": ROYAL}, "Seat 0 owns"),
        (["9H", "9S"], "9[5D+4H]@2", {}, "the owner of"),
        (["9H", "9S"], "9[5D+4H]@1", {"rules": SIMPLE}, "no builds"),
        (["9H", 1], "9C 9D 9S 9[5D+4H]@1", {}, "No draw"),
        (["9H", 1], "8[6D+2H]@1 9[5D+4H]@1", {}, "No draw"),
        (["9H", 1], all_but("9H"), {}, "only 0 are not named"),
        (["9H", -1], "", {}, "size of a hand"),
        (["", ""], "", {}, "All hands are empty"),
        (["", "9S"], "", {}, "in turn"),
        (["9H 8H 7H", "9S"], "", {}, "in turn"),
        ([3, 3, 1], "", {"rules": THREE}, r"From seat 0, .* hold \[3, 3, 1\] cards"),
        ([2, 2, 1], "", {"stock": 3, "rules": DRAW.replace(players=3)}, "all hands are equal"),
        (["9H", "9S"], "", {"stock": 4}, "whole rounds of 8"),
        (["9H 8H", "9S"], "", {"stock": 4, "rules": DRAW}, "all hands are equal"),
        (["9H", "9S"], "", {"scores": [21, 3]}, "side 0 has already won"),
        (["9H", "9S"], "", {"to_move": 2}, "to_move"),
        (["9H", "9S"], "", {"dealer": 2}, "dealer"),
        (["9H", "9S"], "", {"last_capturer": -1}, "last_capturer"),
        (["9H", "9S"], "", {"sweeps": [1]}, "sweeps needs 2"),
        (["9H", "9S", "9C"], "", {}, "hands needs 2"),
    ],
)
def test_impossible_positions(hands, table, options, message):
    with pytest.raises(InvalidPositionError, match=message):
        position(hands, table, **options)


@pytest.mark.parametrize(
    "table", ["9[5D+4H]", "9[5D+4H@1", "[5D+4H]@1", "5D+4H", "9[5D+4X]@1", "4"]
)
def test_unreadable_tables(table):
    with pytest.raises(NotationError):
        position(["9H", "9S"], table)


def test_a_view_cannot_tell_a_hand_that_was_drawn_by_chance():
    assert len(player_view(position(["9H 5H", 2], "4C"), 0).unseen) == 49
    assert len(player_view(position(["9H", "2C"], "4C", stock=8), 0).unseen) == 50
    assert len(player_view(position(["9H 5H", 2], "4C", rest_unseen=False), 0).unseen) == 2
    assert player_view(position(["9H", "2C"], "4C", stock=0), 0).unseen == CardSet("2C")


def test_the_only_side_with_a_pile_captured_last():
    end = play(position(["9H", "KS"], "AS TD", piles=["", "4C 5C"]), "9H", "KS")
    assert end.piles[1] == CardSet("4C 5C AS TD 9H KS")
    assert position([1] * 4, "", PARTNERSHIP, piles=["", "4C 5C"]).last_capturer == 1
    assert position(["9H", "KS"], "AS TD").last_capturer is None


def test_several_piles_need_the_last_capturer():
    with pytest.raises(InvalidPositionError, match="give last_capturer"):
        position(["9H", "KS"], "AS TD", piles=["2C 3C", "4C 5C"], scores=[18, 18])
