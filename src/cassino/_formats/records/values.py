"""What a line may hold: a play, cards, hands, a seat or numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..._model.cards import Card, first_repeat, quote, read_cards
from ..._model.errors import NotationError
from ..._model.move_text import TypedMove, read_move
from ..limits import NUMBER
from .lines import readings, tidy, unmarked

_SEAT = r"SEAT ?([0-9]{1,9})(?![0-9A-Z])"
_BETWEEN_CARDS = r"\bAND\b|[-–—.:+&·•/|()\[\]{}'\"*_]"


class TypedPlay(NamedTuple):
    move: TypedMove
    sweep: bool  # whether it is marked as one


def read_play(words: str, to_move: int, names: Sequence[str]) -> TypedPlay:
    """Labels, who plays, the move, and a mark for a sweep. All but the move may be left out."""
    if re.fullmatch("[0-9]+[.):]", words):
        raise NotationError(f"{quote(words)} has a number, but no play.")
    bare = unmarked(words)
    sweep = bare.endswith("SWEEP")
    if re.fullmatch(f"SWEEP|{_SEAT}", bare):
        raise NotationError(f"{quote(words)} has no play. A play is all on one line.")
    for rest in readings(bare.removesuffix("SWEEP")):
        if move := _as_move(rest):
            return TypedPlay(move, sweep)
        if said := _speaker(rest, to_move, names):
            seat, rest = said
            if seat != to_move:
                who = f"seat {to_move}'s turn" + (f" ({names[to_move]})" if names else "")
                raise NotationError(f"It is {who}. Seats count from 0. Is a play missing?")
            *earlier, rest = readings(rest)
            return TypedPlay(next(filter(None, map(_as_move, earlier)), None) or _move(rest), sweep)
    name, colon, rest = rest.partition(":")
    if colon and name == "PLAYERS":
        raise NotationError("A Players line belongs before 'Deal 1'.")
    if colon and _as_move(rest):
        raise NotationError(f"{quote(name)} is no seat, and is not named in a Players line.")
    return TypedPlay(_move(name + colon + rest), sweep)


def could_be_play(words: str) -> bool:
    """Whether the words are cards or a move. A rank by itself is more likely something else."""
    for rest in readings(unmarked(words).removesuffix("SWEEP")):
        cards = re.sub(f"{_BETWEEN_CARDS}|[ ,;?]", "", rest)
        if re.fullmatch("(?:(?:10|[2-9ATJQK])[CDHS])+", cards) or (
            len(rest) > 2 and _as_move(rest)
        ):
            return True
    return False


def _move(words: str) -> TypedMove:
    return read_move(re.sub(r"(?<=.)[][()]", " ", words))  # a bracket at the start is a label's


def _as_move(words: str) -> TypedMove | None:
    try:
        return _move(words)
    except NotationError:
        return None


def _speaker(words: str, to_move: int, names: Sequence[str]) -> tuple[int, str] | None:
    """The seat that the words start by naming, and the rest of them."""
    if found := re.match(_SEAT, words):
        return int(found[1]), words[found.end() :].lstrip()
    fitting = [
        (len(name), seat == to_move, seat)
        for seat, name in enumerate(map(_bare_name, names))
        if name and words.startswith(name) and not words[len(name) : len(name) + 1].isalnum()
    ]
    if not fitting:
        return None
    length, _, seat = max(fitting)
    return seat, words[length:].lstrip()


def _bare_name(name: str) -> str:
    return unmarked(tidy(name))


def read_seat(text: str, players: int, names: Sequence[str]) -> int:
    if found := re.fullmatch("(?:SEAT ?)?([0-9]{1,9})", text):
        seats = [int(found[1])]
    else:
        seats = [seat for seat, name in enumerate(names) if _bare_name(name) == text]
    if len(seats) != 1 or seats[0] >= players:
        raise NotationError(
            f"Expected a seat from 0 to {players - 1}, or one player's name, not {quote(text)}."
        )
    return seats[0]


def number_words(text: str) -> list[str]:
    return re.sub(r"[-–—−/|,;:()\[\]]|\bTO\b", " ", text).split()


def read_numbers(text: str, count: int) -> list[int]:
    words = number_words(text)
    signed = re.search(r"(?:^|[/|,;:] ?)[-–−][0-9]", text)
    if signed or len(words) != count or not all(re.fullmatch(NUMBER, word) for word in words):
        wanted = "a number" if count == 1 else f"{count} numbers with / between them"
        raise NotationError(f"Expected {wanted}, from 0 up, not {quote(text)}.")
    return [*map(int, words)]


def read_hands(text: str, count: int, name: str = "hands") -> list[tuple[list[Card], bool]]:
    """For each seat, the cards named and whether they are said to be all that it holds."""
    hands = re.split("[/|]", text)
    if len(hands) == 1:
        hands = text.split(";")
    if len(hands) != count:
        raise NotationError(f"Expected {count} {name} with / between them, not {len(hands)}.")
    return [(distinct_cards(hand.replace("?", " ")), "?" not in hand) for hand in hands]


def table_text(text: str) -> str:
    """Without what stands between cards, but for the signs that builds are written with."""
    return re.sub(r"\bAND\b|[-–—.&·•/()'\"*_]", " ", text)


def listed_cards(text: str) -> list[Card]:
    return read_cards(re.sub(_BETWEEN_CARDS, " ", text))


def distinct_cards(text: str) -> list[Card]:
    cards = listed_cards(text)
    if repeat := first_repeat(cards):
        raise NotationError(f"{repeat} is named twice.")
    return cards
