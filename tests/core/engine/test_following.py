"""A followed view is the view of the dealt game, and takes exactly the plays that could be."""

import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    DRAW,
    ROYAL,
    Build,
    Capture,
    CardSet,
    Finish,
    IllegalMoveError,
    InvalidPositionError,
    NotationError,
    Reason,
    Rules,
    Trail,
    advance,
    legal_moves,
    new_view,
    next_view,
    player_view,
    position,
    testing,
)
from tests.support import all_but, finish_deal, play, share_of_examples

START = new_view(1, "3C 9S JC JD", "3S 6H 8C 9H")


def facts(view):
    return view, view.proved, view.cards_due, view.running_scores, cassino.to_dict(view)


def with_a_liking_for_builds(state, rng):
    builds = legal_moves(state, kind=Build) if rng.random() < 0.6 else None
    return (builds or legal_moves(state)).choice(rng)


@share_of_examples(0.3)
@given(testing.rules(), st.integers(0, 2**32))
def test_following_a_dealt_game_from_every_seat(rules, seed):
    rng, seats = random.Random(seed), range(rules.players)
    start = {"dealer": seed % rules.players, "scores": [rng.randrange(rules.target) for _ in seats]}
    del start["scores"][rules.side_count :]
    state = cassino.new_game(rules, seed=seed, **start)
    views = [new_view(seat, state.hands[seat], state.loose, rules, **start) for seat in seats]
    while not (state.game_over or (state.deal_number == 2 and len(state.log) == 9)):
        if state.deal_over:
            state = cassino.next_deal(state)
            views = [next_view(view, state.hands[view.seat], state.loose) for view in views]
            continue
        move = with_a_liking_for_builds(state, rng)
        before, state = state, cassino.apply(state, move)
        for seat, view in enumerate(views):
            received = state.hands[seat] - before.hands[seat]
            assert state.game_over or len(received) == view.cards_due
            views[seat] = view = advance(view, move if seed % 2 else str(move), received=received)
            assert view == player_view(state, seat)
            for hand, proved in zip(state.hands, view.proved, strict=True):
                assert all(len(hand & cards) >= proved.count(cards) for cards in proved)
    assert [facts(view) for view in views] == [facts(player_view(state, seat)) for seat in seats]


def small_ending(rules, rng):
    """A few plays into an ending of low cards, so that builds have come and gone."""
    size, stock = (3 if rules.players == 2 else 2), (2 if rules.draw else 0)
    cards = rng.sample(cassino.DECK[:24], size * rules.players + stock + 3)
    hands = [cards[at * size : (at + 1) * size] for at in range(rules.players)]
    state = position(hands, cards[-3:], rules.replace(target=99), stock=cards[-3 - stock : -3])
    states = [state]
    for _ in range(rng.randrange(1, size * rules.players)):
        states.append(cassino.apply(states[-1], with_a_liking_for_builds(states[-1], rng)))
    return states


def deals(cards, sizes):
    if not sizes:
        yield ()
        return
    for some in combinations(cards, sizes[0]):
        for rest in deals([card for card in cards if card not in some], sizes[1:]):
            yield some, *rest


def states_behind(states, seat):
    """Every deal of the cards that the seat did not start with, which gives it the same view."""
    first, last = states[0], states[-1]
    view, others = player_view(last, seat), [s for s in range(last.rules.players) if s != seat]
    sizes = [len(first.hands[other]) for other in others] + [1] * len(first.stock)
    for dealt in deals([*player_view(first, seat).unseen], sizes):
        hands = [*dealt[:seat], first.hands[seat], *dealt[seat : len(others)]]
        stock = [card for (card,) in dealt[len(others) :]]
        if any(play.move.card not in (*hands[play.seat], *stock) for play in view.log):
            continue
        state = position(hands, first.loose, first.rules, stock=stock, seed=0)
        try:
            for entry in view.log:
                state = cassino.apply(state, entry.move)
        except IllegalMoveError:
            continue
        if player_view(state, seat) == view:
            yield state


@share_of_examples(0.8)
@given(testing.rules(), st.integers(0, 2**32))
def test_a_play_is_accepted_exactly_when_some_hidden_hand_allows_it(rules, seed):
    rng = random.Random(seed)
    states = small_ending(rules.replace(draw=rules.draw and rules.players < 4), rng)
    last = states[-1]
    view = player_view(last, (last.to_move + rng.randrange(1, rules.players)) % rules.players)
    possible = {move for state in states_behind(states, view.seat) for move in legal_moves(state)}
    assert possible >= set(legal_moves(last))

    items = [*([card] for card in view.loose), *(build.cards for build in view.builds)]
    tried = {*possible, *map(Trail, view.unseen | view.hand)}
    for card in view.unseen:
        for chosen in (*combinations(items, 1), *combinations(items, 2)):
            targets = [card for item in chosen for card in item]
            total = sum(one.rank.value for one in (card, *targets))
            tried |= {
                Capture(card, targets),
                *(Build(card, targets, v) for v in (total, total // 2)),
            }
    for move in tried:
        try:
            after = advance(view, move)
        except IllegalMoveError:
            assert move not in possible
        else:
            assert move in possible
            assert player_view(cassino.sample_state(after, rng), view.seat) == after


def half_known(hands, table, rules=cassino.CLASSIC, **more):
    return player_view(
        position(hands, table, rules, to_move=1, rest_unseen=True, seed=0, **more), 0
    )


def refused(view, move, **more):
    with pytest.raises(IllegalMoveError) as caught:
        advance(view, move, **more)
    return caught.value.reason, str(caught.value.cards), caught.value.value


def test_a_card_that_the_other_seat_cannot_hold():
    assert refused(START, "9S") == (Reason.NOT_IN_HAND, "9S", None)
    assert refused(START, "8C") == (Reason.NOT_IN_HAND, "8C", None)
    last_card_is_a_nine = half_known(["KC", 1], "9[5D+4H]@1")
    assert refused(last_card_is_a_nine, "2C") == (Reason.NOT_IN_HAND, "2C", None)
    assert refused(last_card_is_a_nine, "2") == (Reason.NOT_IN_HAND, "2C 2D 2H 2S", None)
    needed_by_another = half_known(["9C", 1, 1], "9D 9H 9[5D+4H]@2", Rules(players=3))
    assert refused(needed_by_another, "9S x 9D")[0] is Reason.NOT_IN_HAND


def test_a_duty_that_the_other_seat_cannot_meet():
    no_nine_left = half_known(["9C 9D", 2], "4C 9H 9S")
    assert refused(no_nine_left, "5H + 4C = 9") == (Reason.NO_CARD_FOR_BUILD, "9C 9D 9H 9S", 9)
    its_last_nine = half_known(["9C 9D", 2], "9H 9[5D+4H]@1")
    assert refused(its_last_nine, "9S x 9H") == (Reason.MUST_KEEP_CARD, "9C 9D 9H 9S", 9)
    no_room = half_known(["KC KD", 2], "4C 9[5D+4H]@1", DRAW, stock=4)
    assert refused(no_room, "3H + 4C = 7") == (Reason.NO_CARD_FOR_BUILD, "7C 7D 7H 7S", 7)


def test_a_bare_rank_will_do_where_one_card_fits():
    assert advance(START, "6s x 6").last_play.move == Capture("6S", "6H")
    assert advance(half_known(["JC JD", 2], "JH"), "j x j").last_play.move == Capture("JS", "JH")
    with pytest.raises(NotationError, match="could be") as caught:
        advance(START, "j")
    assert caught.value.candidates == CardSet("JH JS")
    assert advance(advance(START, "2C"), "9 x 9").last_play.move == Capture("9S", "9H")


@pytest.mark.parametrize(
    ("received", "words"),
    [
        ("", "gets 1 new card, but received has 0"),
        ("2D 3D", "but received has 2"),
        ("KD", "cannot receive KD"),
        ("KC", "cannot receive KC"),
        ("9S", "another seat has it"),
    ],
)
def test_cards_that_cannot_be_received(received, words):
    state = position(["KC KD", 2], "9C 9D 9H 9[5D+4H]@1", DRAW, stock=4, rest_unseen=True)
    view = player_view(state, 0)
    assert advance(view, "KC", received="2D").hand == CardSet("2D KD")
    with pytest.raises(InvalidPositionError, match=words):
        advance(view, "KC", received=received)
    assert refused(view, "QC", received=received)[0] is Reason.NOT_IN_HAND


def test_received_is_ignored_only_when_the_game_ends():
    rules = DRAW.replace(finish=Finish.AT_ONCE, target=2)
    view = new_view(0, "AC 2C 3C 4C", "AD KC KD KH", rules)
    assert advance(view, "AC x AD", received="AD").hand == CardSet("2C 3C 4C")
    with pytest.raises(InvalidPositionError, match="gets 0 new cards"):
        advance(START, "2C", received="2D")


def test_a_view_of_a_finished_deal():
    over = player_view(finish_deal(cassino.new_game(seed=1)), 1)
    assert (refused(over, "2C")[0], over.cards_due) == (Reason.DEAL_OVER, 0)
    with pytest.raises(IllegalMoveError, match="still has cards"):
        next_view(START, "", "")
    following = next_view(over, "AC 2C 3C 4C", "AD 2D 3D 4D")
    assert (following.dealer, following.deal_number, following.scores) == (0, 2, over.scores)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"hand": "3C"}, "4 cards in hand, not 1"),
        ({"table": "3S 6H 8C 9H TH"}, "4 cards in table, not 5"),
        ({"table": "3C 6H 8C 9H"}, "3C is named twice"),
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"dealer": 2}, "dealer must be from 0 to 1"),
        ({"scores": [21, 3]}, "already won"),
    ],
)
def test_a_start_that_cannot_be(arguments, words):
    with pytest.raises(InvalidPositionError, match=words):
        new_view(**{"seat": 1, "hand": "3C 9S JC JD", "table": "3S 6H 8C 9H"} | arguments)


def test_wrong_types():
    for call in (lambda: advance(START, 7), lambda: advance(cassino.new_game(), "2C")):
        with pytest.raises(TypeError, match="must be a"):
            call()


def test_what_builds_have_proved():
    state = position(["AS 2H 9H", 3], "1[AC|AD]@1 9[5D+4H]@0", ROYAL, stock=8, seed=0)
    assert player_view(state, 0).proved == ((CardSet("9H"),), (CardSet("AH"),))
    assert player_view(play(state, "9H x 5D 4H"), 0).proved == ((), (CardSet("AH"),))


def test_the_rest_is_unseen_only_if_asked_for():
    known, half = (position(["9H 5H", 2], "4C 9D", seed=1, rest_unseen=u) for u in (False, True))
    assert (known.hands, known == half) == (half.hands, False)
    assert player_view(known, 0).unseen == known.hands[1]
    view = player_view(play(half, "5H"), 0)
    assert view.unseen == all_but("9H 5H 4C 9D")
    samples = [cassino.sample_state(view, random.Random(seed)) for seed in range(200)]
    assert {card for sample in samples for card in sample.hands[1]} == view.unseen
    assert {player_view(sample, 0) for sample in samples} == {view}
    whole = {"hands": ["9H", "9S"], "table": all_but("9H 9S")}
    assert position(**whole, rest_unseen=True) == position(**whole)
