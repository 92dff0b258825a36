"""The moves that a bot considers on a crowded table."""

import random

import pytest

import cassino
from cassino import (
    SOUTH_AFRICAN,
    Build,
    Capture,
    CardValues,
    Rules,
    legal_moves,
    player_view,
    position,
)
from cassino.bots import (
    Easy,
    Standard,
    random_move,
)
from tests.bots.support import THINKERS, each, every_bot, hints, view_of
from tests.support import all_but


@every_bot
@pytest.mark.parametrize("preset", ["classic", "royal", "finnish"])
def test_a_table_of_fifty_cards_gets_a_legal_capture(bot, preset):
    state = position(["TC", "KS"], all_but("TC KS"), cassino.PRESETS[preset])
    assert bot(view_of(state), random.Random(0)) in legal_moves(state, kind=cassino.Capture)


@every_bot
@pytest.mark.parametrize("players", [2, 3])
def test_a_deal_against_seats_that_only_trail(bot, players):
    state, rng = cassino.new_game(cassino.Rules(players=players), seed=1), random.Random(0)
    while not state.deal_over:
        joins_in = state.to_move == 0 and len(state.log) > 30
        move = bot(view_of(state), rng) if joins_in else legal_moves(state, kind=cassino.Trail)[0]
        state = cassino.apply(state, move)
    assert len(state.piles[0]) == 52


@each(random_move, Easy(), *THINKERS)
def test_a_table_with_too_many_ways_to_steal_gets_a_legal_move(bot):
    rules = Rules(players=4, values=CardValues.ROYAL, stealing=True)
    hands, piles = ["AS KS", "QS JS", "TS 9S", "8S 7S"], ["", "2S 3S", "4S 5S", "6S 6H"]
    state = position(hands, all_but(*hands, *piles), rules, piles=piles, last_capturer=1)
    with pytest.raises(cassino.InvalidPositionError, match="too many ways to steal"):
        len(legal_moves(state))
    move = bot(player_view(state, 0), random.Random(0))
    assert move in legal_moves(state)
    assert bot is random_move or isinstance(move, Capture | Build)
    if bot == Easy():
        plain = position(hands, state.loose, rules)
        assert len(move.targets) > max(largest(plain, card) for card in state.hands[0])


def trailed(plays, rules=SOUTH_AFRICAN, seed=6):
    state = cassino.new_game(rules, seed=seed)
    for _ in range(plays):
        state = cassino.apply(state, legal_moves(state, kind=cassino.Trail)[0])
    return state


def largest(state, card):
    capture = cassino.heaviest_capture(state, card, lambda card: 1)
    return len(capture.targets) if capture else 0


def crowded_beside_a_pile():
    hands, piles = ["TC 9C", "8C 7C"], ["", "TD 2S 9D 3C"]
    table = SOUTH_AFRICAN.pack.cards - " ".join([*hands, *piles]) - "AC AD AH 2C 2D 3D 4C 4D 5C"
    return position(hands, table, SOUTH_AFRICAN, piles=piles, last_capturer=1)


@pytest.mark.parametrize("state", [trailed(16), trailed(27), crowded_beside_a_pile()], ids=repr)
def test_on_a_crowded_table_easy_takes_the_most_cards_and_no_bot_trails(state):
    most = max(largest(state, card) for card in state.hands[state.to_move])
    assert len(hints(Easy(), state)[0].move.targets) == most > 8
    assert all(hints(bot, state)[0].move.targets for bot in THINKERS)


@each(Easy(), Standard())
@pytest.mark.parametrize("stealing", [False, True])
def test_each_card_s_largest_and_richest_captures_are_considered(bot, stealing):
    table = "AC 9D 2C 2D 2H 3C 7C 7D 7H 7S 6C 6D 6H 6S 4C 4D 8C 5C 5D"
    rules = Rules(stealing=stealing, scoring=cassino.Scoring(each_spade=5))
    state = position(["TC 9C", 2], table, rules, stock=8, seed=0)
    found = [hint.move for hint in hints(bot, state, count=1000) if isinstance(hint.move, Capture)]

    def points(capture):
        return sum(map(rules.scoring.points, capture.targets))

    for card in state.hands[0]:
        own = [move for move in found if move.card == card]
        assert max(len(move.targets) for move in own) == largest(state, card)
        richest = cassino.heaviest_capture(state, card, rules.scoring.points)
        assert max(map(points, own)) == points(richest)
