"""Reading one deal: finding its cards, making its plays, and checking all else that it says."""

import re
from functools import partial
from itertools import takewhile

from ..._engine.moves.typed import held, play_typed
from ..._engine.play.apply import apply
from ..._engine.setup.deals import new_game, next_deal
from ..._engine.states.game_state import GameState
from ..._model.board import Board
from ..._model.cards import quote
from ..._model.cardset import Mask, mask_of
from ..._model.errors import NotationError
from ..._model.rules import Rules
from ..._rules.dealing import refuse_outside_pack
from .composed import read_composed
from .heading import Heading
from .lines import NUMBER_WORDS, PLACES, Line, TypedPlay
from .notes import deck_from_notes
from .plays import with_plays
from .tags import read_comment
from .values import distinct_cards, listed_cards, number_words, read_hands

_ROMAN = ("I", "II", "III", "IV", "V", "VI")

Comments = dict[tuple[int, int], list[str]]  # the lines of each


def read_deal(
    heading: Heading, before: GameState | None, lines: list[Line], comments: Comments
) -> tuple[GameState, Mask]:
    """The state after its last line, and the cards made up. Comments are added to `comments`."""
    title, *lines = lines
    number = before.deal_number + 1 if before else 1
    spelt = [f"0*{number}", *NUMBER_WORDS[number - 1 : number], *_ROMAN[number - 1 : number]]
    form = f"(?:(?:NO )?(?:{'|'.join(spelt)})(?: OF [0-9]+)?)? ?(FROM SEED|COMPOSED)?"
    found = re.fullmatch(form, " ".join(re.findall(r"\w+", title.text)))
    if not found or (before and found[1] == "COMPOSED"):
        raise title.error(f"Expected 'Deal {number}'.")

    lines = with_plays(lines, heading.names)
    with title.blamed():
        if found[1] == "COMPOSED":
            state, unnamed, lines = read_composed(heading, title, lines)
        else:
            state, unnamed, lines = _dealt(heading, before, lines, from_seed=bool(found[1]))
    for line in lines:
        with line.blamed():
            if line.play:
                state = _play(state, line.play, heading.names)
            else:
                _check(state, line, heading, comments)
    # Notes that just stop have more likely lost their last plays than been left unfinished.
    said = [line.key for line in lines if line.play or line.key == "HANDS"] if unnamed else []
    if unnamed & sum(state._hands) and not state.deal_over and said[-1:] != ["HANDS"]:
        raise [title, *lines][-1].error(
            f"{stops(state)}. If it was left unfinished, add a line with the cards still held, "
            f"and ? for those unknown: 'Hands: {' / '.join('?' * state.rules.players)}'."
        )
    return state, unnamed if unnamed & (sum(state._hands) | mask_of(state.stock)) else 0


def stops(state: GameState) -> str:
    opening = state._board.opening
    plays = sum(opening.hand_sizes) + opening.stock_size
    return f"Deal {state.deal_number} stops after {len(state.log)} of {plays} plays"


def _dealt(
    heading: Heading, before: GameState | None, lines: list[Line], *, from_seed: bool
) -> tuple[GameState, Mask, list[Line]]:
    """As `read_composed`, for a deal that comes from a deck, from the seed or from its plays."""
    opening = [*takewhile(lambda line: not line.play, lines)]
    later = [line for line in opening if line.key != "DECK"] + lines[len(opening) :]
    if before:
        dealers = (line.read(heading.read_seat) for line in opening if line.key == "DEALER")
        deal = partial(next_deal, before, dealer=next(dealers, None))
    else:
        deal = partial(new_game, heading.rules, seed=heading.seed, dealer=heading.dealer)
        deal = partial(deal, scores=heading.scores, carried=heading.carried)
    by_seed, seeded = deal(), heading.seed is not None
    table = next((line for line in lines if line.key == "TABLE"), None)
    if deck := [line for line in lines if line.key == "DECK"]:
        cards = tuple(card for line in deck for card in line.read(listed_cards))
        if cards == by_seed._sources()[-1].deck:
            return by_seed, 0, later
        with deck[0].blamed():
            state = deal(deck=cards)
        if seeded and from_seed and state != by_seed:
            raise NotationError(
                "The seed does not give this deck, so one of them has been changed. "
                "If that was meant, delete 'from seed'."
            )
        return state, 0, later
    if seeded and (from_seed or not table):
        return by_seed, 0, later
    if heading.rules.table_size and not table:
        raise NotationError("A deal needs a Table line or a Deck line, unless there is a Seed.")
    board = by_seed._board
    loose = table.read(partial(_opening_table, board.rules)) if table else 0
    board = Board.at(board.opening._replace(loose=loose), board.rules, board.earlier_deals)
    source, unnamed = deck_from_notes(heading, board, table.number if table else 0, lines)
    return deal(deck=source.deck)._with_source(source), unnamed, later


def _opening_table(rules: Rules, text: str) -> Mask:
    loose = mask_of(distinct_cards(text))
    refuse_outside_pack(rules, loose)
    if (count := loose.bit_count()) != rules.table_size:
        raise NotationError(f"A deal starts with {rules.table_size} table cards, not {count}.")
    return loose


def _play(state: GameState, play: TypedPlay, names: list[str]) -> GameState:
    board = state._board
    typed = play.move_by(board.to_move, names)
    _, after = play_typed(typed, board, held(typed, state), partial(apply, state))
    if play.sweep and after.sweeps == state.sweeps:
        raise NotationError("This play is marked as a sweep, but it is none.")
    return after


def _check(state: GameState, line: Line, heading: Heading, comments: Comments) -> None:
    """A line that is no play."""
    if line.key == "HANDS":
        _check_hands(state, line.text)
    elif line.key == "SCORE":
        _check_score(state, line.text)
    elif line.key == "COMMENT":
        if not state.last_play:
            raise NotationError("A Comment line belongs after the play that it is about.")
        comments.setdefault((state.deal_number, len(state.log)), []).append(read_comment(line))
    elif line.key == "DEALER":
        if heading.read_seat(line.text) != state.dealer:
            raise NotationError(
                f"Seat {state.dealer} deals here. Name the first dealer before 'Deal 1', "
                "and a later one between the Deal line and its first play."
            )
    elif line.key != "TABLE" or state.last_play:
        place = PLACES.get(line.key, "before 'Deal 1'")
        raise NotationError(f"A {line.name} line belongs {place}.")
    elif state._board.loose != mask_of(distinct_cards(line.text)):
        raise NotationError(f"The table of this deal is {state.loose or 'empty'}.")


def _check_hands(state: GameState, text: str) -> None:
    said = read_hands(text, state.rules.players)
    for seat, ((cards, whole), hand) in enumerate(zip(said, state.hands, strict=True)):
        if whole and len(cards) != len(hand):
            raise NotationError(f"Seat {seat} has a hand of {len(hand)} here, not of {len(cards)}.")
        if mask_of(cards) & ~hand._mask:
            card = next(card for card in cards if card not in hand)
            raise NotationError(f"Seat {seat} does not hold {card} here.")


def _check_score(state: GameState, text: str) -> None:
    scores = list(map(str, state.scores))
    if number_words(text) != scores:
        hint = " Points from before the game go above 'Deal 1'."
        raise NotationError(
            f"The score of the game is {' / '.join(scores)}, not {quote(text)}."
            + hint * (state.deal_number == 1 and not state.last_play)
        )
