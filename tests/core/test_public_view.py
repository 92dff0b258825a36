"""What a spectator is sent gives nothing away."""

import pickle
import random
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import PublicView, movements, player_view, public_view, sample_state, testing
from tests.formats.games import through_json
from tests.support import random_deal, share_of_examples

games = testing.states() | testing.states(deal_over=True)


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
