"""Reading moves and tables from text, without a position. docs/notation.md is the specification."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .._common import Memo, wrong_type
from .builds import TableBuild
from .cards import (
    BIT_OF,
    DECK,
    RANK_LETTERS,
    Card,
    CardLike,
    Mask,
    Rank,
    Suit,
    as_card,
    named_twice,
    not_a_card,
    quote,
    rank_mask,
    read_cards,
    refuse_suit_first,
    unreadable,
    words_of,
)
from .errors import NotationError
from .language import msg
from .moves import Build, Capture, Move, Trail, build_of, capture_of
from .values import HIGH_ACE, HIGHEST_VALUE

_LONGEST = 1000  # a move of all 52 cards, generously spaced, is half of this

ANY_VALUE = tuple(range(1, HIGHEST_VALUE + 1))
_CARDS = {str(card): card for card in DECK}
CARDS_NAMED: dict[str, Mask] = {  # one card, or the four of a bare rank
    **dict(zip(_CARDS, BIT_OF, strict=True)),
    **{letter: rank_mask(rank) for rank, letter in enumerate(RANK_LETTERS, 1)},
}

_TRAILS = tuple(map(Trail, DECK))

_TEENS = ("ELEVEN", "TWELVE", "THIRTEEN", "FOURTEEN", "FIFTEEN", "SIXTEEN")
_SYMBOL_FOR = {
    **{rank.name: RANK_LETTERS[rank.value - 1].replace("T", "10") for rank in Rank},
    **{word: str(value) for value, word in enumerate(_TEENS, 11)},
    **{f" OF {suit.name}": suit.value for suit in Suit},
    **{"PLAY": "", "PLAYS": "", "THE": "", "PLUS": "+", "MAKES": "="},
}
# A word that `_SYMBOL_FOR` may turn into notation: "KING", "PLUS", " OF HEARTS".
_WORD = r"[A-Z]{3,}| OF (?:CLUB|DIAMOND|HEART|SPADE)S"

_NAME = r"(?:10|[2-9ATJQK])[CDHS]?"  # a card or a bare rank: "9H", "10"
# One name, or cards that are run together: "4S5D". Those need their suits, or they would spell
# words, such as the Finnish "ja".
_NAMES = rf"{_NAME}|(?:(?:10|[2-9ATJQK])[CDHS])+"
_VALUE = r"(?P<value>[0-9]{1,3}|[ATJQK])"
_CARD = rf"(?P<card>{_NAME})"
_TARGETS = r"(?P<targets>.+?)"
_JOINS = rf"(?:BUILDS? ?)?{_CARD} ?(?:\+|ON) ?"
_FORMS: tuple[tuple[type[Move], str], ...] = (
    (Trail, rf"(?:TRAILS? ?)?{_CARD}"),  # 7H, TRAIL 7H
    (Capture, rf"{_CARD} ?(?:X|×|TAKES?|CAPTURES?) ?(?P<targets>.+)"),  # 9H X 4S 5D
    (Build, rf"{_JOINS}{_TARGETS} ?= ?{_VALUE}"),  # 5H + 4C = 9
    (Trail, rf"{_CARD} TRAILS?"),  # 7H TRAILS
    (Capture, rf"(?:TAKE|CAPTURE)S? ?{_TARGETS} ?WITH ?{_CARD}"),  # TAKE 4S 5D WITH 9H
    # BUILD 9 WITH 5H ON 4C
    (Build, rf"BUILDS? ?{_VALUE} ?WITH ?{_CARD} ?(?:\+|ON|AND) ?{_TARGETS}"),
    (Build, rf"{_JOINS}(?P<targets>[^=]+)=?"),  # 5H + 4C, without a value
)
# A build among the targets: as it is printed, "9[5H+4C]@0", perhaps without its owner; in words,
# "BUILD OF 9" or "9 BUILD"; or by a value that no rank is written as, such as "12".
_BUILD = (
    r"([0-9]{1,2})\[((?:[ +|]*(?:10|[2-9ATJQK])[CDHS])+) ?\]?(?: ?@ ?([0-9]))?"
    r"|\bBUILD (?:OF )?([0-9]{1,2})\b|\b([0-9]{1,2}) BUILD\b|\b(1[1-6]?)\b"
)
_compiled = Memo[str, re.Pattern[str]](re.compile)  # on first use, to keep the import quick
# Translators: The notation is the same in every language. You may explain C, D, H and S.
_HELP = msg("Write 7H to trail, 9H x 4S 5D to capture, or 5H + 4C = 9 to build.")


class NamedBuild(NamedTuple):
    """What the text says of a build on the table."""

    value: int
    cards: Mask
    owner: int | None


class TypedMove(NamedTuple):
    """A move as it was typed, which may leave suits or a value for the position to settle."""

    text: str
    kind: type[Move]
    card: str  # its text, or a bare rank
    targets: Mask = 0  # those that are named in full
    ranks: tuple[str, ...] = ()  # the bare ranks of the other targets
    builds: tuple[NamedBuild, ...] = ()
    values: tuple[int, ...] = (0,)  # the values that a build may be meant to have

    def as_move(self, card: Card, targets: Mask, value: int) -> Move:
        if self.kind is Trail:
            return _TRAILS[card.index]
        return capture_of(card, targets) if self.kind is Capture else build_of(card, targets, value)

    def own_card(self) -> Card:
        """The card that is played. Raises if the text gives only its rank."""
        if len(self.card) == 1:
            raise self._needs_suit(self.card)
        return _CARDS[self.card]

    def literally(self) -> Move:
        """The move, read without a position. Raises if the text leaves anything open."""
        card, shown = self.own_card(), quote(self.text)
        if self.ranks:
            raise self._needs_suit(self.ranks[0])
        if vague := [build for build in self.builds if not build.cards]:
            places = {"value": vague[0].value, "text": shown}
            raise unreadable(msg("Name the cards of the build of {value} in {text}.", **places))
        if self.values == ANY_VALUE:
            raise unreadable(
                msg("{text} does not announce a value, as 5H + 4C = 9 does.", text=shown)
            )
        if len(self.values) > 1:
            raise unreadable(msg("The value in {text} could be 1 or 14. Say which.", text=shown))
        return self.as_move(card, self.targets, self.values[0])

    def _needs_suit(self, rank: str) -> NotationError:
        message = msg("The {rank} in {text} needs a suit.", rank=rank, text=quote(self.text))
        return unreadable(message, candidates=CARDS_NAMED[rank])


@lru_cache(maxsize=512)  # half of all plays are trails, and there are only 52
def read_move(text: str) -> TypedMove:
    """Read the text of a move as far as it goes without a position."""
    if len(text) > _LONGEST:
        places = {"text": quote(text), "limit": _LONGEST}
        raise unreadable(msg("{text} is too long for a move: over {limit} characters.", **places))
    words = " ".join(words_of(text))
    if _compiled[_WORD].search(words):
        words = _in_symbols(words)
    for kind, form in _FORMS:
        if found := _compiled[form].fullmatch(words):
            card = found["card"].replace("10", "T")
            if kind is Trail:
                return TypedMove(text, kind, card)
            if typed := _with_targets(text, kind, card, found):
                return typed
    refuse_suit_first(re.split("[ +=×]", words), text)
    raise unreadable(msg("Cannot read {text} as a move.", text=quote(text)), _HELP)


def _in_symbols(words: str) -> str:
    return " ".join(
        _compiled[_WORD].sub(lambda word: _SYMBOL_FOR.get(word[0], word[0]), words).split()
    )


def _with_targets(text: str, kind: type[Move], card: str, found: re.Match[str]) -> TypedMove | None:
    names, builds = found["targets"].split(), []
    if not CARDS_NAMED.keys() >= {*names}:
        for value, cards, owner, *alone in _compiled[_BUILD].findall(found["targets"]):
            inside = sum({CARDS_NAMED[name] for name in _read_names(cards, text)})
            seat = int(owner) if owner else None
            builds.append(NamedBuild(int(value + "".join(alone)), inside, seat))
        names = _read_names(_compiled[_BUILD].sub(r" \2 ", found["targets"]), text)
    if not (names or builds):
        return None
    targets, ranks = 0, []
    for name in names:
        if len(name) == 1:
            ranks.append(name)
        elif name == card or targets & CARDS_NAMED[name]:
            raise named_twice(name, text)
        else:
            targets |= CARDS_NAMED[name]
    values = (0,) if kind is Capture else _announced(found.groupdict().get("value"), card, *names)
    return TypedMove(text, kind, card, targets, tuple(ranks), tuple(builds), values)


def _read_names(words: str, text: str) -> list[str]:
    names = []
    for word in words.replace("+", " ").replace("|", " ").split():
        if word == "AND":
            continue
        if not _compiled[_NAMES].fullmatch(word):
            refuse_suit_first([word], text)
            raise not_a_card(word, text, _HELP)
        names += _compiled[_NAME].findall(word.replace("10", "T"))
    return names


def values_named(word: str) -> tuple[int, ...]:
    """The values that a word can announce. It is a number, or the rank that captures the build."""
    if word.isdigit():
        return (int(word),)
    return (1, HIGH_ACE) if word == "A" else (RANK_LETTERS.index(word) + 1,)


def _announced(word: str | None, *names: str) -> tuple[int, ...]:
    """The values that a build's text may announce: any, if it names none."""
    if word == "A" and not all(name.startswith("A") for name in names):
        return (HIGH_ACE,)
    return values_named(word) if word else ANY_VALUE


# A build as it is printed, with its value, groups and owner: "9[5H+4C|9D]@1".
_TABLE_BUILD = r"(?<![0-9])([0-9]{1,3})\s*\[([^][]*)\]\s*@\s*([0-9]{1,3})(?![0-9])"


class WrittenBuild(NamedTuple):
    """A build as it was written, which may not add up."""

    value: int
    groups: list[list[Card]]
    owner: int
    text: str


def read_table(
    table: CardLike | Iterable[CardLike | TableBuild],
) -> tuple[list[Card], list[WrittenBuild]]:
    """Read a table as `str` writes it: its loose cards, and builds such as ``9[5H+4C|9D]@1``."""
    parts = [table] if isinstance(table, (str, Card)) else table
    if isinstance(parts, bytes) or not isinstance(parts, Iterable):
        raise wrong_type("table", "text or an iterable of cards and builds", table)
    text = " ".join(str(p if isinstance(p, (str, TableBuild)) else as_card(p)) for p in parts)

    builds = []
    for found in re.finditer(_TABLE_BUILD, text):
        groups = [read_cards(group.replace("+", " ")) for group in found[2].split("|")]
        builds.append(WrittenBuild(int(found[1]), groups, int(found[3]), found[0]))
    loose = re.sub(_TABLE_BUILD, " ", text)
    if any(sign in loose for sign in "[]@|+"):
        raise unreadable(
            msg("Cannot read a build in {text}.", text=quote(loose.strip())),
            msg("Write its value, groups and owner, such as 9[5H+4C|9D]@1."),
        )
    return read_cards(loose), builds
