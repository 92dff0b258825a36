"""A card that nobody placed is marked, at every moment of the game, however it is saved."""

import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cassino
from cassino import (
    DRAW,
    CardSet,
    apply,
    player_view,
    position,
    read_record,
    replay,
    sample_state,
    testing,
    write_record,
)
from tests.formats.games import through_json
from tests.support import finish_deal, random_deal, share_of_examples

rngs = st.integers(0, 2**32).map(random.Random)
games = testing.states() | testing.states(deal_over=True)
games |= testing.states(testing.rules().map(lambda rules: rules.replace(draw=True)))


def places(state):
    """Where each hidden card is: in a hand, or due to come to some hand at some time."""
    rules = state.rules
    found = {card: seat for seat, hand in enumerate(state.hands) for card in hand}
    whole = rules.hand_size * rules.players
    for nth, card in enumerate(state.stock):
        rounds, place = divmod(nth, whole)
        each, more = divmod(min(whole, len(state.stock) - rounds * whole), rules.players)
        seats = [seat for seat in range(rules.players) for _ in range(each + (seat < more))]
        found[card] = ("stock", nth) if rules.draw else ("stock", rounds, seats[place])
    return found


def notes_of(state, rng):
    """A record without decks or a seed, in which any of the hands' cards may be left out."""
    lines = []
    for line in write_record(state).replace("\\\n", "").splitlines():
        if line.startswith("Hands:"):
            lines += [hands_line(map(str.split, line[6:].split("/")), rng)] * rng.randrange(2)
        elif line.startswith("End") and any(state.hands):
            lines += [hands_line(state.hands, rng), line]
        elif not line.startswith(("Deck:", "Seed:")):
            lines.append(line.replace(" from seed", ""))
    return "\n".join(lines)


def hands_line(hands, rng):
    shown = ([str(card) for card in hand if card != "-" and rng.random() < 0.6] for hand in hands)
    return "Hands: " + " / ".join(" ".join([*cards, "?"]) for cards in shown)


def guesses_at(state, rng):
    view = player_view(state, rng.randrange(state.rules.players))
    yield sample_state(view, rng)
    yield read_record(write_record(view))
    yield read_record(write_record(cassino.public_view(state)))
    yield read_record(notes_of(state, rng))


def marks(state):
    return [(earlier, earlier.made_up) for earlier in replay(state)]


@share_of_examples(0.4)
@given(games, rngs)
def test_every_card_that_is_not_where_it_truly_was_is_marked(state, rng):
    truths = [*replay(state)]
    assert not any(true.made_up for true in truths)
    for guess in guesses_at(state, rng):
        assert marks(guess)[-1] == (guess, guess.made_up)
        for (earlier, made_up), true in zip(marks(guess), truths, strict=True):
            here, truly = places(earlier), places(true)
            assert {card for card in here if here[card] != truly[card]} <= made_up <= set(here)


@share_of_examples(0.15)
@given(games, rngs)
def test_the_marks_survive_saving_and_playing_on(state, rng):
    for guess in guesses_at(state, rng):
        cases = [guess, rng.choice([*replay(guess)])]
        for before in cases[:]:
            if not before.game_over:
                moves = cassino.legal_moves(before)
                after = apply(before, moves.choice(rng)) if moves else cassino.next_deal(before)
                assert marks(after) == [*marks(before), (after, CardSet())]
                cases.append(after)
        case = rng.choice(cases)
        for saved in (through_json(case), pickle.loads(pickle.dumps(case))):
            assert marks(saved) == marks(case)
        assert marks(read_record(write_record(case))) == marks(case)


def test_without_draw_only_the_cards_that_were_never_seen_are_marked():
    states = [*random_deal(cassino.next_deal(finish_deal(cassino.new_game(seed=1))))]
    view = player_view(states[20], 0)
    found = [made_up for _, made_up in marks(sample_state(view, random.Random(0)))]
    assert found == [CardSet()] * 49 + [view.unseen] * 21


def test_with_draw_a_hand_is_known_once_the_stock_is_empty_or_where_a_line_gives_it():
    states = [*random_deal(cassino.new_game(DRAW, seed=1))]
    text = write_record(player_view(states[-1], 0))
    assert [bool(s.made_up) for s in replay(read_record(text))] == [True] * 40 + [False] * 9
    text = text.replace("Seat 0", f"Hands: {states[0].hands[0]} / ?\nSeat 0", 1)
    first = next(replay(read_record(text)))
    assert first.hands[0] == states[0].hands[0]
    assert first.made_up == (first.hands[1] | first.stock) - states[2].last_play.move.card


def test_a_sample_of_a_view_that_can_tell_every_card_has_none():
    state = [*random_deal(cassino.new_game(seed=1))][40]
    guess = sample_state(player_view(state, 0), random.Random(0))
    assert (guess, guess.made_up) == (state, CardSet())
    proved = position(["5C", "9S", "2C"], "9[5D+4H]@1", cassino.Rules(players=3))
    assert not sample_state(player_view(proved, 0), random.Random(0)).made_up


def test_the_text_and_the_picture_say_what_is_a_guess():
    state = position(["9H 5H", 2], "4C", stock=8)
    assert str(state).endswith(f"\nMade up: {state.hands[1]}, 8 in the stock")
    assert "Seat 1 (a guess)" in cassino.to_svg(state)
    assert "Seat 0 (a guess)" not in cassino.to_svg(state)
    assert "Made up" not in str(apply(state, "5H"))


def test_a_position_marks_what_it_drew_and_equality_does_not_ask():
    state = position(["9H 5H", 2], "4C", stock=8)
    assert state.made_up == state.hands[1] | state.stock
    named = position(state.hands, "4C", stock=state.stock, rest_unseen=True)
    assert (named, hash(named), named.made_up) == (state, hash(state), CardSet())


@pytest.mark.parametrize(
    ("guess", "words"),
    [
        ({"4C": 0}, "guesses\\[0\\].4C: 4C is then in no hand"),
        ({"9H": 1}, "guesses\\[0\\].9H must be from 0 to 0"),
        ({"XX": 0}, "guesses\\[0\\]: Expected a card"),
        ({}, "made_up: Expected 0 entries"),
    ],
)
def test_damaged_marks_are_refused(guess, words):
    data = cassino.to_dict(position(["9H 5H", 2], "4C")) | {"guesses": [guess]}
    with pytest.raises(cassino.NotationError, match=words):
        cassino.from_dict(data)


def test_a_view_keeps_its_made_up_cards_until_a_play():
    state = cassino.position([2, "9S 2C"], "4C", seed=1)
    view = cassino.player_view(state, 0)
    assert view.made_up == view.hand
    assert f"Made up: {view.hand}" in str(view)
    assert not cassino.player_view(state, 1).made_up
    assert pickle.loads(pickle.dumps(view)).made_up == view.hand
    assert not cassino.advance(view, cassino.legal_moves(view)[0]).made_up
    named = cassino.position([view.hand, "9S 2C"], "4C", rest_unseen=True)
    assert len({view, cassino.player_view(named, 0)}) == 1


def test_a_sample_of_a_made_up_hand_is_a_guess_throughout():
    """In the last round the other hand is only what the guess left over."""
    piles = [cassino.CardSet(cassino.DECK[5:]), ""]
    view = cassino.player_view(cassino.position([2, 2], "AC", piles=piles, seed=1), 0)
    sample = cassino.sample_state(view, random.Random(0))
    assert sample.made_up == next(cassino.replay(sample)).made_up == view.hand | view.unseen
    assert cassino.player_view(sample, 0).made_up == view.hand


@share_of_examples(0.3)
@given(testing.states(), st.integers(0, 5))
def test_a_samples_marks_are_those_of_its_reconstructed_deck(state, seat):
    view = cassino.player_view(state, seat % state.rules.players)
    sample = cassino.sample_state(view, random.Random(seat))
    assert sample.made_up == [*cassino.replay(sample)][-1].made_up


@pytest.mark.parametrize(
    ("other", "rest_unseen", "is_guess"),
    [(2, False, True), (2, True, False), ("2C 3C", False, False)],
)
def test_the_cards_out_of_play_are_a_guess_if_a_draw_left_them(other, rest_unseen, is_guess):
    state = cassino.position(["KH 5H", other], "KS", rest_unseen=rest_unseen, seed=1)
    after = cassino.apply(state, "KH x KS")
    assert (state.rest_made_up, after.rest_made_up) == (is_guess, False)
    first = cassino.sample_state(cassino.player_view(state, 0), random.Random(0))
    assert first.made_up == next(cassino.replay(first)).made_up
    assert len(first.made_up) == len(state.made_up)
    sample = cassino.sample_state(cassino.player_view(after, 0), random.Random(0))
    assert next(cassino.replay(sample)).rest_made_up == is_guess


@pytest.mark.parametrize(
    "start",
    [
        lambda seed: cassino.position(["9H", "2C"], seed=seed),
        lambda seed: cassino.new_game(seed=seed),
    ],
)
def test_a_default_seed_serves_only_a_game_that_was_given_none(start):
    def second_deal(state):
        return cassino.next_deal(finish_deal(state)).stock

    played = cassino.apply(state := start(None), cassino.legal_moves(state)[0])
    assert played.with_default_seed(7) == played
    assert second_deal(played.with_default_seed(7)) == second_deal(start(7))
    assert second_deal(start(8).with_default_seed(7)) == second_deal(start(8))
