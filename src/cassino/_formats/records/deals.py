"""Reading one deal: finding its cards, making its plays, and checking all else that it says."""

import re
from collections.abc import Callable
from functools import partial

from ..._engine.playing import state_after
from ..._engine.resolving import resolve_own
from ..._engine.starting import new_game, next_deal
from ..._engine.state import GameState
from ..._model.board import Board
from ..._model.cards import DECK, quote
from ..._model.cardset import mask_of
from ..._model.errors import NotationError
from ..._model.rules import TABLE_SIZE
from .composed import COMPOSING, read_composed
from .heading import Heading
from .lines import NUMBER_WORDS, OTHER, Line, tidy
from .notes import Notes
from .tags import read_comment
from .values import distinct_cards, listed_cards, number_words, read_hands, read_play, read_seat

_ROMAN = ("I", "II", "III", "IV", "V", "VI")

Comments = dict[tuple[int, int], list[str]]  # the lines of each


def read_deal(
    heading: Heading, before: GameState | None, lines: list[Line], comments: Comments
) -> GameState:
    """The state after the deal's last line. Its comments are added to `comments`."""
    title, *lines = lines
    lines = [_as_play_by(line, heading.names) for line in lines]
    deal: Callable[..., GameState] = (
        partial(next_deal, before)
        if before
        else partial(
            new_game, heading.rules, seed=heading.seed, dealer=heading.dealer, scores=heading.scores
        )
    )
    with title.blamed():
        any_deal = deal(deck=DECK)
    number = any_deal.deal_number
    words = " ".join(re.findall(r"\w+", title.text))
    spelt = "|".join(
        [f"0*{number}", *NUMBER_WORDS[number - 1 : number], *_ROMAN[number - 1 : number]]
    )
    found = re.fullmatch(f"(?:(?:NO )?(?:{spelt})(?: OF [0-9]+)?)? ?(FROM SEED|COMPOSED)?", words)
    if not found or (before and found[1] == "COMPOSED"):
        raise title.error(f"Expected 'Deal {number}'.")

    if found[1] == "COMPOSED":
        state, notes, lines = read_composed(heading, title, lines)
    else:
        from_seed = bool(found[1]) and heading.seed is not None
        state, notes = _dealt(heading, deal, any_deal._board, [title, *lines], from_seed=from_seed)
    for line in lines:
        with line.blamed():
            state = _follow(state, line, heading, comments)
    if notes and not state.deal_over:
        _refuse_silent_stop(state, notes, [title, *lines])
    return state


def stops(state: GameState) -> str:
    opening = state._board.opening
    plays = sum(opening.hand_sizes) + opening.stock_size
    return f"Deal {state.deal_number} stops after {len(state.log)} of {plays} plays"


def _as_play_by(line: Line, names: list[str]) -> Line:
    """A player may be called Dealer."""
    if line.key == "DEALER" and line.key in map(tidy, names):
        return line._replace(key=OTHER, text=tidy(line.typed))
    return line


def _dealt(
    heading: Heading,
    deal: Callable[..., GameState],
    any_deal: Board,
    lines: list[Line],
    *,
    from_seed: bool,
) -> tuple[GameState, Notes | None]:
    """The opening, and the notes if it is worked out from them."""
    deck = [line for line in lines if line.key == "DECK"]
    table = next((line for line in lines if line.key == "TABLE"), None)
    if deck:
        state = _deal_from(deal, deck)
        if from_seed and state != deal():
            raise lines[0].error(
                "The seed does not give this deck, so one of them has been changed. "
                "If that was meant, delete 'from seed'."
            )
        return state, None
    if table and not from_seed:
        notes = Notes(_with_table(any_deal, table), table, heading.names)
        for line in lines:
            notes.add(line)
        # Without a Seed line the seed is random, yet the same record should read the same.
        with lines[0].blamed():
            return deal(deck=notes.deck(heading.seed or 0)), notes
    if heading.seed is None:
        raise lines[0].error("A deal needs a Table line or a Deck line, unless there is a Seed.")
    return deal(), None


def _deal_from(deal: Callable[..., GameState], deck: list[Line]) -> GameState:
    cards = []
    for line in deck:
        with line.blamed():
            cards += listed_cards(line.text)
    with deck[0].blamed():
        return deal(deck=cards)


def _with_table(any_deal: Board, table: Line) -> Board:
    with table.blamed():
        loose = distinct_cards(table.text)
    if len(loose) != TABLE_SIZE:
        raise table.error(f"A deal starts with {TABLE_SIZE} table cards, not {len(loose)}.")
    opening = any_deal.opening._replace(loose=mask_of(loose))
    return Board.at(opening, any_deal.rules, any_deal.earlier_deals)


def _refuse_silent_stop(state: GameState, notes: Notes, lines: list[Line]) -> None:
    """Notes that just stop have more likely lost their last plays than been left unfinished."""
    guessed = any(card not in notes.named for hand in state.hands for card in hand)
    said = [line.key for line in lines if line.key in (OTHER, "HANDS")]
    if guessed and said[-1:] != ["HANDS"]:
        raise lines[-1].error(
            f"{stops(state)}. If it was left unfinished, add a line with the cards still held, "
            f"and ? for those unknown: 'Hands: {' / '.join('?' * state.rules.players)}'."
        )


def _follow(state: GameState, line: Line, heading: Heading, comments: Comments) -> GameState:
    """Make a play, or check what another line says."""
    if line.key == OTHER:
        return _play(state, line.text, heading.names)
    if line.key == "HANDS":
        _check_hands(state, line.text)
    elif line.key == "SCORE":
        _check_score(state, line.text)
    elif line.key == "COMMENT":
        if not state.last_play:
            raise NotationError("A Comment line belongs after the play that it is about.")
        comments.setdefault((state.deal_number, len(state.log)), []).append(read_comment(line))
    elif line.key == "DEALER":
        if read_seat(line.text, state.rules.players, heading.names) != state.dealer:
            raise NotationError(
                f"Seat {state.dealer} deals here. Name the first dealer before 'Deal 1'."
            )
    elif line.key not in ("DECK", "TABLE") or state.last_play or not _from_a_deck(state):
        raise NotationError(f"A {line.key.capitalize()} line belongs {_place_of(line.key)}.")
    elif line.key == "TABLE" and state.loose != set(distinct_cards(line.text)):
        raise NotationError(f"The table of this deal is {state.loose}.")
    return state


def _from_a_deck(state: GameState) -> bool:
    return state._origin.dealt or state.deal_number > 1


def _place_of(key: str) -> str:
    if key in COMPOSING:
        return "between 'Deal 1 composed' and its first play"
    if key == "DECK":
        return "before the first play of a deal that is not composed"
    return "before its deal's first play" if key == "TABLE" else "before 'Deal 1'"


def _play(state: GameState, text: str, names: list[str]) -> GameState:
    typed, marked = read_play(text, state.to_move, names)
    after = state_after(state, resolve_own(typed, state))
    if marked and after.sweeps == state.sweeps:
        raise NotationError("This play is marked as a sweep, but it is none.")
    return after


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
    if number_words(text) != scores:
        hint = " Points from before the game go above 'Deal 1'."
        raise NotationError(
            f"The score of the game is {' / '.join(scores)}, not {quote(text)}."
            + hint * (state.deal_number == 1 and not state.last_play)
        )
