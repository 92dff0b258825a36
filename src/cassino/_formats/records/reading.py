"""A record as a game. docs/records.md is the specification."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from ..._engine.playing import apply
from ..._engine.shuffling import as_seed
from ..._engine.starting import new_game, next_deal
from ..._engine.state import GameState
from ..._model.arguments import instance
from ..._model.cards import DECK, quote, read_cards
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC
from ..._model.rules import PLAYS_IN_A_DEAL, Rules
from ..limits import LONGEST_RECORD, MOST_DEALS, NUMBER
from ..notation import parse_move
from .lines import PLAY, Line, distinct_cards, move_text, read_hands, read_lines
from .notes import Notes
from .rules import read_rules
from .writing import VERSION


def read_record(text: str) -> GameState:
    """Read a game that :func:`write_record` wrote or a person typed, checking every move.

    :param text: The record. Case, spacing, line ends, a byte-order mark and comments do not matter.
    :returns: The state after the last play. It has its log and deals, and if the record has a
        seed, it deals the same cards next.
    :raises NotationError: If the record is unreadable, cut short, too long, of a newer version, or
        holds an illegal move. The message gives the line.

    >>> state = read_record('''
    ...     Cassino record 1
    ...     Deal 1
    ...     Table: 4♣ 9♦ K♠ 2♥
    ...     5h + 4c = 9
    ...     kd takes ks
    ...     Hands: 9h 3c 10d / ?
    ...     End
    ... ''')
    >>> state.builds, state.hands[0]
    ((<TableBuild 9[5H+4C]@0>,), CardSet('3C 9H TD'))
    """
    if len(instance(text, str, "text")) > LONGEST_RECORD:
        raise NotationError(f"A record has at most {LONGEST_RECORD:,} characters.")
    heading, deals, end = _sections(read_lines(text))
    rules, seed = _read_heading(heading)
    deal: Callable[..., GameState] = partial(new_game, rules, seed=seed)
    plays = 0
    for lines in deals:
        state = _read_deal(deal, lines, seeded=seed is not None)
        if not (state.deal_over or lines is deals[-1]):
            raise lines[-1].error(f"{_stops(state)}, but another deal follows.")
        deal, plays = partial(next_deal, state), plays + len(state.log)
    if not re.fullmatch(f"({plays}( ?PLAYS?)?)?", end.text):
        raise end.error(f"The record has {plays} plays, but End says {quote(end.text.lower())}.")
    return state


def _sections(lines: list[Line]) -> tuple[list[Line], list[list[Line]], Line]:
    """The lines before the first deal, those of each deal, and the last."""
    if not lines:
        raise NotationError("Line 1: The record is empty.")
    first, last = lines[0], lines[-1]
    if first.key != "CASSINO RECORD" or not re.fullmatch("[1-9][0-9]{0,8}", first.text):
        raise first.error(f"A record starts with the line 'Cassino record {VERSION}'.")
    if int(first.text) > VERSION:
        raise first.error(
            f"This record is of version {first.text}, and this release reads up to {VERSION}. "
            "Upgrade cassino."
        )
    sections: list[list[Line]] = [[]]
    for line, following in pairwise(lines[1:]):
        if line.key == "END":
            raise following.error(f"The record has already ended, in line {line.number}.")
        if line.key == "DEAL":
            if len(sections) > MOST_DEALS:
                raise line.error(f"A record has at most {MOST_DEALS} deals.")
            sections.append([])
        sections[-1].append(line)
    if last.key != "END":
        raise last.error("The record stops without its last line, 'End'. Was it cut short?")
    if len(sections) == 1:
        raise last.error("The record has no line 'Deal 1'.")
    return sections[0], sections[1:], last


def _read_heading(lines: list[Line]) -> tuple[Rules, int | None]:
    rules, seed, expected = CLASSIC, None, {"RULES", "SEED"}
    for line in lines:
        if line.key not in expected:
            raise line.error("Only one Rules line and one Seed line may come before 'Deal 1'.")
        expected.remove(line.key)
        with line.blamed():
            if line.key == "RULES":
                rules = read_rules(line.text)
            elif re.fullmatch(NUMBER, line.text):
                seed = as_seed(int(line.text))
            else:
                raise NotationError(f"The seed must be a whole number, not {quote(line.text)}.")
    return rules, seed


def _read_deal(deal: Callable[..., GameState], lines: list[Line], *, seeded: bool) -> GameState:
    title, *lines = lines
    with title.blamed():
        state = deal(deck=DECK)
    seed, number = state._origin.seed, state.deal_number
    if not (found := re.fullmatch(f"{number}( FROM SEED)?:?", title.text)):
        raise title.error(f"Expected 'Deal {number}'.")
    from_seed = seeded and bool(found[1])

    deck = [line for line in lines if line.key == "DECK"]
    table = next((line for line in lines if line.key == "TABLE"), None)
    if deck:
        state = _deal_from(deal, deck)
        if from_seed and state != deal():
            raise title.error(
                "The seed does not give this deck, so one of them has been changed. "
                "If that was meant, delete 'from seed'."
            )
    elif table and not from_seed:
        # Without a Seed line the seed is random, yet the same record should read the same.
        return _read_notes(deal, Notes(state, table), lines, seed if seeded else 0)
    elif seeded:
        state = deal()
    else:
        raise title.error("A deal needs a Table line or a Deck line, unless there is a Seed.")
    return _follow(state, lines)


def _deal_from(deal: Callable[..., GameState], deck: list[Line]) -> GameState:
    cards = []
    for line in deck:
        with line.blamed():
            cards += read_cards(line.text)
    with deck[0].blamed():
        return deal(deck=cards)


def _read_notes(
    deal: Callable[..., GameState], notes: Notes, lines: list[Line], seed: int
) -> GameState:
    for line in lines:
        notes.add(line)
    state = _follow(deal(deck=notes.deck(seed)), lines)
    guessed = any(card not in notes.named for hand in state.hands for card in hand)
    if guessed and lines[-1].key != "HANDS":
        raise lines[-1].error(
            f"{_stops(state)}. If it was left unfinished, add a line with the cards still held, "
            f"and ? for those unknown: 'Hands: {' / '.join('?' * state.rules.players)}'."
        )
    return state


def _stops(state: GameState) -> str:
    return f"Deal {state.deal_number} stops after {len(state.log)} of {PLAYS_IN_A_DEAL} plays"


def _follow(state: GameState, lines: Sequence[Line]) -> GameState:
    """Make the plays, and check what the other lines say."""
    for line in lines:
        with line.blamed():
            if line.key == PLAY:
                state = _play(state, line.text)
            elif line.key == "HANDS":
                _check_hands(state, line.text)
            elif line.key == "SCORE":
                _check_score(state, line.text)
            elif line.key not in ("DECK", "TABLE") or state.log:
                before = "its deal's first play" if line.key in ("DECK", "TABLE") else "'Deal 1'"
                raise NotationError(f"A {line.key.capitalize()} line belongs before {before}.")
            elif line.key == "TABLE" and state.loose != set(distinct_cards(line.text)):
                raise NotationError(f"The table of this deal is {state.loose}.")
    return state


def _play(state: GameState, text: str) -> GameState:
    move, marked = move_text(text, state.to_move)
    state = apply(state, parse_move(move, state))
    if marked and not state.log[-1].sweep:
        raise NotationError("This play is marked as a sweep, but it is none.")
    return state


def _check_hands(state: GameState, text: str) -> None:
    for seat, (cards, whole) in enumerate(read_hands(text, state.rules.players)):
        hand = state.hands[seat]
        if whole and len(cards) != len(hand):
            raise NotationError(f"Seat {seat} has a hand of {len(hand)} here, not of {len(cards)}.")
        for card in cards:
            if card not in hand:
                raise NotationError(f"Seat {seat} does not hold {card} here.")


def _check_score(state: GameState, text: str) -> None:
    scores = list(map(str, state.scores))
    if re.sub("[-–—/|,:]", " ", text).split() != scores:
        raise NotationError(f"The score of the game is {' / '.join(scores)}, not {quote(text)}.")
