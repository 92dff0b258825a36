"""A seat's view and a spectator's give nothing away."""

import pickle
import random
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    DRAW,
    CardSet,
    PublicView,
    movements,
    player_view,
    position,
    public_view,
    sample_state,
    testing,
)
from tests.formats.games import through_json
from tests.support import finish_deal, play, random_deal, share_of_examples

games = testing.states() | testing.states(deal_over=True)


def test_what_a_view_shows():
    state = position(["9H 5H", "9S 2C"], "4C", DRAW, stock="KC KD")
    view = player_view(state, 1)
    assert (view.seat, view.side, view.hand_sizes, view.stock_size) == (1, 1, (2, 2), 2)
    assert (view.hand, view.unseen) == (CardSet("9S 2C"), CardSet("9H 5H KC KD"))
    assert "Seat 0: ?? ??" in str(view)
    assert not hasattr(view, "hands")
    assert not hasattr(view, "stock")
    assert not cassino.legal_moves(view)


def faces_of(view):
    return view, hash(view), repr(view), str(view), pickle.dumps(view), cassino.to_dict(view)


@given(testing.states() | testing.states(deal_over=True), st.integers(0, 99))
def test_a_view_does_not_depend_on_the_unseen_cards_or_the_seed(state, number):
    seat = number % state.rules.players
    view = player_view(state, seat)
    other = sample_state(view, random.Random(number))
    assert faces_of(player_view(other, seat)) == faces_of(view)
    assert sorted(card for cards in (*other.hands, other.stock) for card in cards) == sorted(
        view.hand | view.unseen
    )
    public = {name for name in dir(state) if not name.startswith("_")} - {
        "hands",
        "stock",
        "made_up",
        "rest_made_up",
        "with_default_seed",
    }
    assert all(getattr(view, name) == getattr(state, name) for name in public)
    assert cassino.score(view) == cassino.score(state)
    assert finish_deal(other).deal_over


def test_games_dealt_apart_give_the_same_view():
    deck = list(cassino.DECK)
    swapped = [*deck[:5], deck[30], *deck[6:30], deck[5], *deck[31:]]
    games = cassino.new_game(seed=1, deck=deck), cassino.new_game(seed=2, deck=swapped)
    one, other = (play(game, "AC", "2C") for game in games)
    assert faces_of(player_view(one, 0)) == faces_of(player_view(other, 0))
    assert player_view(one, 1) != player_view(other, 1)


def test_views_compare_with_their_log():
    start = position(["2C 3C KC", "7D 8D KD"])
    one, other = play(start, "2C", "7D", "3C", "8D"), play(start, "3C", "8D", "2C", "7D")
    assert one == other
    assert player_view(one, 0) != player_view(other, 0)
    assert player_view(one, 0) != one


def all_that_is_sent(view):
    line = None if view.deal_over else cassino.write_position(view)
    texts = cassino.to_svg(view), cassino.write_record(view), line, str(view), repr(view)
    return cassino.to_dict(view), texts, pickle.dumps(view), hash(view)


@share_of_examples(0.5)
@given(games, st.integers(0, 99))
def test_it_depends_on_no_hidden_card_no_seed_and_no_seat(state, number):
    rng, view, other = random.Random(number), public_view(state), state
    for seat in range(state.rules.players):
        assert public_view(player_view(state, seat)) == view
        other = sample_state(player_view(other, seat), rng)  # so that in the end all hands differ
    assert all_that_is_sent(public_view(other)) == all_that_is_sent(view)
    assert through_json(view) == pickle.loads(pickle.dumps(view)) == public_view(view) == view
    assert cassino.score(view) == cassino.score(state)
    if state.deals:
        assert cassino.explain_score(view) == cassino.explain_score(state)


def test_the_same_plays_from_other_decks_look_the_same():
    deck = [*cassino.DECK]
    other = [deck[0], *deck[:11:-1][:7], *deck[8:12], *deck[1:8], *deck[12:45]]
    one, two = (
        cassino.apply(cassino.new_game(deck=cards, seed=seed), "AC")
        for seed, cards in enumerate((deck, other))
    )
    assert one.hands[0].isdisjoint(two.hands[0])
    assert all_that_is_sent(public_view(one)) == all_that_is_sent(public_view(two))


def test_it_has_no_hand_and_no_seat():
    view = public_view(cassino.position(["9H 5H", 2], "4C", stock=8))
    assert (view.hand_sizes, view.stock_size, len(view.unseen)) == ((2, 2), 8, 51)
    assert not {"hand", "hands", "seat", "stock", "made_up"} & {*dir(view)}
    assert type(view) is PublicView
    assert "Seat 0: ?? ??" in str(view)


def test_its_movements_are_the_true_ones_without_the_cards_that_go_to_a_hand():
    states = [*random_deal(cassino.new_game(seed=1))]
    for before, after in pairwise([*states, cassino.next_deal(states[-1])]):
        true = movements(before, after)
        hidden = [m._replace(card=None) if m.destination.area == "hand" else m for m in true]
        seen = movements(public_view(before), public_view(after))
        assert [m[1:] for m in seen] == [m[1:] for m in hidden]
        assert {*seen} == {*hidden}


def test_views_that_differ_only_in_their_log_are_not_equal():
    start = cassino.position(["9H 5H 3H", "9S 2C 3C"])
    one, two = (play(start, a, "2C", b, "9S") for a, b in (("9H", "5H"), ("5H", "9H")))
    assert one == two
    assert player_view(one, 0) != player_view(two, 0)
    assert public_view(one) != public_view(two)
    assert player_view(one, 0) == player_view(play(start, "9H", "2C", "5H", "9S"), 0)
    assert player_view(one, 0) != player_view(cassino.position(one.hands, one.loose), 0)
