"""Reading one deal: finding its cards, making its plays, and checking all else that it says."""

import re
from functools import partial
from itertools import takewhile

from ..._engine.play import apply
from ..._engine.state import GameState
from ..._engine.typed_moves import held, play_typed
from ..._model.cards import mask_of, quote
from ..._model.errors import NotationError
from .composed import read_composed
from .dealt import read_dealt
from .guesses import with_marks
from .heading import Heading
from .lines import COMPOSING, COUNT, HEADING, OTHER, PLACES, Line, numbers_in, tidy
from .notes import sighted
from .plays import read_play
from .tags import read_comment
from .values import distinct_cards, read_hands, read_numbers

_TITLE = re.compile(rf"(?:#|NO\.? ?)?({COUNT}\b)?[-–—,:( ]*(FROM SEED|COMPOSED)?\)?:?")

Comments = dict[tuple[int, int], list[str]]  # the lines of each


def read_deal(
    heading: Heading, before: GameState | None, lines: list[Line], comments: Comments
) -> GameState:
    """The state after its last line. Comments are added to `comments`."""
    title, number = lines[0], before.deal_number + 1 if before else 1
    found = _TITLE.fullmatch(title.text)
    if not found or {*numbers_in(title.text)} - {number} or (before and found[2] == "COMPOSED"):
        raise title.error(f"Expected 'Deal {number}'.")
    body = [_by_name(line, heading.names) if line.key == "DEALER" else line for line in lines[1:]]
    opening = [*takewhile(lambda line: line.key != OTHER, body)]
    if later := body[len(opening) :]:  # a misspelt line is named before it is missed
        later[0].read(lambda text: read_play(text, later[0].typed, heading.names))

    # A guess is read as the plain line is, and marked when the deal has been played.
    facts = [line._replace(key=line.key.removeprefix("GUESSED ")) for line in opening]
    with title.blamed():
        if found[2] == "COMPOSED":
            state, done = read_composed(heading, facts, later), {"MADE UP", "TABLE", *COMPOSING}
        else:
            state, done = read_dealt(heading, before, facts, later, found[2]), {"MADE UP", "DECK"}

    for line in [line for line in facts if line.key not in done] + later:
        with line.blamed():
            if line.key == OTHER:
                state = _play(state, line, heading.names)
            elif line.key == "COMMENT":
                place = number, state._board.plays_made
                comments.setdefault(place, []).append(read_comment(line))
            else:
                _check(state, line, heading)
    # Notes that just stop have more likely lost their last plays than been left unfinished.
    last = next((line.key for line in reversed(later) if line.key in (OTHER, "HANDS")), "HANDS")
    if last != "HANDS" and not state.deal_over and _holds_unnoted_cards(state):
        raise lines[-1].error(
            f"{stops(state)}. If it was left unfinished, add a line with the cards still held, "
            f"and ? for those unknown: 'Hands: {' / '.join('?' * state.rules.players)}'."
        )
    return with_marks(state, opening)


def stops(state: GameState) -> str:
    opening = state._board.opening
    plays = sum(opening.hand_sizes) + opening.stock_size
    return f"Deal {state.deal_number} stops after {len(state.log)} of {plays} plays"


def _by_name(line: Line, names: tuple[str, ...]) -> Line:
    """Where a player is called Dealer, a line that starts so is a play, unless it names a seat."""
    is_play = line.key in map(tidy, names) and "SEAT" not in line.text
    return line._replace(key=OTHER, text=tidy(line.typed)) if is_play else line


def _holds_unnoted_cards(state: GameState) -> bool:
    notes = state._decks()[-1].notes
    return notes is not None and bool(sum(state._hands) & ~sighted(notes.sightings))


def _play(state: GameState, line: Line, names: tuple[str, ...]) -> GameState:
    board, play = state._board, read_play(line.text, line.typed, names)
    typed = play.move_at(board, names)
    _, after = play_typed(typed, board, held(typed, state), partial(apply, state))
    if play.sweep and after.sweeps == state.sweeps:
        raise NotationError("This play is marked as a sweep, but it is none.")
    return after


def _check(state: GameState, line: Line, heading: Heading) -> None:
    """A line that only says what is so."""
    made = state._board.plays_made
    if line.key == "HANDS":
        _check_hands(state, line.text)
    elif line.key == HEADING:
        _check_heading(state, tidy(line.typed), made)
    elif line.key == "SCORE":
        if read_numbers(line.text, len(state.scores)) != [*state.scores]:
            hint = " Points from before the game go above 'Deal 1'."
            raise NotationError(
                f"The score of the game is {' / '.join(map(str, state.scores))}, "
                f"not {quote(line.text)}." + hint * (state.deal_number == 1 and not made)
            )
    elif line.key == "DEALER":
        if heading.read_seat(line.text) != state.dealer:
            raise NotationError(
                f"Seat {state.dealer} deals here. Name the first dealer before 'Deal 1', "
                "and a later one between the Deal line and its first play."
            )
    elif line.key != "TABLE" or made:
        raise NotationError(f"A {line.name} line belongs {PLACES.get(line.key, 'at the top')}.")
    elif state._board.loose != mask_of(distinct_cards(line.text)):
        raise NotationError(f"The table of this deal is {state.loose or 'empty'}.")


def _check_hands(state: GameState, text: str) -> None:
    said = read_hands(text, state.rules.players)
    for seat, ((cards, whole), hand) in enumerate(zip(said, state.hands, strict=True)):
        if whole and len(cards) != len(hand):
            raise NotationError(f"Seat {seat} has a hand of {len(hand)} here, not of {len(cards)}.")
        if mask_of(cards) & ~hand.mask:
            card = next(card for card in cards if card not in hand)
            raise NotationError(f"Seat {seat} does not hold {card} here.")


def _check_heading(state: GameState, words: str, made: int) -> None:
    """What one table calls a round or a hand, another calls a turn or a deal."""
    now, count, deal = state.round_number, state.round_count, state.deal_number
    true = [1, deal + 1] if state.deal_over else [now, deal, made // state.rules.players + 1]
    if numbers_in(words) not in ([], [now, count], *([number] for number in true)):
        raise NotationError(
            f"This is round {now} of {count} in deal {deal}, so {quote(words)} does not fit. "
            "Is a play missing? If it is only a remark, put '# ' before it."
        )
