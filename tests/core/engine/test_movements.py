"""`movements` tells a front end all that moved."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    DRAW,
    SOUTH_AFRICAN,
    InvalidPositionError,
    Movement,
    Place,
    movements,
    player_view,
    position,
    testing,
)
from tests.support import finish_deal, play, random_deal, share_of_examples

TABLE, STOCK = Place("table"), Place("stock")


def places(state):
    found = {TABLE: [*state.loose, *(card for build in state.builds for card in build.cards)]}
    found |= {Place("pile", side): [*pile] for side, pile in enumerate(state.piles)}
    if isinstance(state, cassino.GameState):
        hands, found[STOCK] = state.hands, [*state.stock]
    else:
        hands, found[STOCK] = (
            [[None] * size for size in state.hand_sizes],
            [None] * state.stock_size,
        )
        hands[state.seat] = state.hand
    return found | {Place("hand", seat): [*hand] for seat, hand in enumerate(hands)}


def check(before, after):
    cards = places(before)
    if before.deal_over:
        pack = before.rules.pack.cards
        is_state = isinstance(before, cassino.GameState)
        cards = {place: [] for place in cards} | {
            STOCK: [*pack] if is_state else [None] * len(pack)
        }
    for side, pile in enumerate(() if before.deal_over else before.ordered_piles or ()):
        cards[Place("pile", side)] = [*pile]
    for card, source, destination in movements(before, after):
        cards[source].remove(card if card in cards[source] else None)
        cards[destination].insert(0, card)
    assert {place: Counter(some) for place, some in cards.items()} == {
        place: Counter(some) for place, some in places(after).items()
    }
    for side, pile in enumerate(after.ordered_piles or ()):
        assert tuple(cards[Place("pile", side)]) == pile


@share_of_examples(0.4)
@given(testing.rules(), st.integers(0, 2**32))
def test_applied_in_order_they_give_the_later_cards(rules, seed):
    states = list(random_deal(cassino.new_game(rules, seed=seed), seed))
    if not states[-1].game_over:
        states.append(cassino.next_deal(states[-1], dealer=0))
    seat = seed % rules.players
    for before, after in pairwise(states):
        check(before, after)
        check(player_view(before, seat), player_view(after, seat))


def test_a_draw_follows_the_play_and_is_hidden_from_the_others():
    state = position(["9H", "2C"], "9S KD", DRAW, stock="7D")
    after, hand, pile = play(state, "9H x 9S"), Place("hand", 0), Place("pile", 0)
    nine, other, seven = map(cassino.Card.parse, ("9H", "9S", "7D"))
    taken = Movement(nine, hand, pile), Movement(other, TABLE, pile)
    assert movements(state, after) == (*taken, Movement(seven, STOCK, hand))
    assert movements(player_view(state, 1), player_view(after, 1)) == (*taken, (None, STOCK, hand))


def test_the_last_trail_goes_to_the_table_and_then_with_the_leftovers():
    state = position(["9H", ""], "2C", last_capturer=1)
    told = [(str(c), a.area, b.area) for c, a, b in movements(state, play(state, "9H"))]
    assert told == [("9H", "hand", "table"), ("9H", "table", "pile"), ("2C", "table", "pile")]


def test_a_stolen_card_goes_from_its_pile_into_a_build():
    state = position(["3D TS", "2C 4C"], "7C", SOUTH_AFRICAN, piles=["", "TH TC"])
    moved = movements(state, play(state, "3D + 7C TC TH = 10"))
    assert [(str(card), source) for card, source, _ in moved[1:]] == [
        ("TH", Place("pile", 1)),
        ("TC", Place("pile", 1)),
    ]


def test_a_new_deal_comes_from_the_stock_in_the_order_of_the_deck():
    end, deck = finish_deal(cassino.new_game(seed=1)), random.Random(1).sample(cassino.DECK, 52)
    moved = movements(end, cassino.next_deal(end, deck=deck))
    assert [movement.card for movement in moved] == deck[:12]
    assert moved[0].destination == Place("hand", 1)


def test_states_that_were_saved_and_loaded_still_follow_each_other():
    states = list(random_deal(cassino.new_game(seed=1)))[-2:]
    states.append(cassino.next_deal(states[-1]))
    loaded = [cassino.from_dict(cassino.to_dict(state)) for state in states]
    for at in range(2):
        assert movements(loaded[at], loaded[at + 1]) == movements(states[at], states[at + 1])


def test_anything_but_one_step_is_refused():
    first, second, third, *_, end = random_deal(cassino.new_game(seed=1))
    other = cassino.new_game(seed=2)
    for pair in ((first, first), (first, third), (second, first), (other, second), (end, other)):
        with pytest.raises(InvalidPositionError, match="not one play or one new deal after"):
            movements(*pair)
        with pytest.raises(InvalidPositionError, match="not one play or one new deal after"):
            movements(*(player_view(state, 1) for state in pair))
    with pytest.raises(InvalidPositionError, match="seats 0 and 1"):
        movements(player_view(first, 0), player_view(second, 1))
    with pytest.raises(TypeError, match="must be a GameState"):
        movements(first, player_view(second, 0))
