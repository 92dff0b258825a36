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
    for line in write_record(state).splitlines():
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
