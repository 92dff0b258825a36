"""Playback for spectators."""

import pytest
from hypothesis import given

import cassino
from cassino import public_view, replay, testing, to_dict, turns
from tests.support import finish_deal, share_of_examples


def assert_replays_as_the_state_does(state):
    views = [*replay(public_view(state))]
    assert views == [*map(public_view, replay(state))]
    assert [(view.scores, view.deal_over, view.deal_number) for view in views] == [
        (each.scores, each.deal_over, each.deal_number) for each in replay(state)
    ]
    assert [*turns(public_view(state))] == [
        (public_view(before), play, public_view(after)) for before, play, after in turns(state)
    ]


@share_of_examples(0.2)
@given(testing.states() | testing.states(deal_over=True))
def test_a_public_view_replays_as_the_public_views_of_the_game(state):
    assert_replays_as_the_state_does(state)


@pytest.mark.parametrize("rest_unseen", [False, True])
def test_a_composed_deal_keeps_its_cards_out_of_play(rest_unseen):
    start = cassino.position(["9H 5H", "9S 2C"], "4C", rest_unseen=rest_unseen, seed=1)
    state = cassino.next_deal(finish_deal(start))
    assert_replays_as_the_state_does(state)
    assert to_dict(next(replay(public_view(state)))) == to_dict(public_view(start))


def test_a_players_view_is_refused():
    with pytest.raises(TypeError, match="a GameState or a PublicView, not PlayerView"):
        replay(cassino.player_view(cassino.new_game(seed=1), 0))
