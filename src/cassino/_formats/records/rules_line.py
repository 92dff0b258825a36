"""The rules in one line: a preset, the fields that differ from it, and bonuses."""

import enum
import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

import attrs

from ..._common import instance
from ..._model.cards import DECK, RANK_LETTERS, CardSet, Rank, Suit, plain, quote
from ..._model.errors import InvalidRulesError, NotationError
from ..._model.points import Bonus, card_points
from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from ..._model.switches import Pack
from .. import NUMBER

_WORDS = {"true": True, "false": False, "yes": True, "no": False, "none": None}
# What counts as a space between rules: punctuation, the word "cassino", and a dash that is neither
# a minus nor inside a word.
_SEPARATOR = r"""[][,;(){}"'`“”‘’*–—]|-(?![0-9])(?<![a-z]-)|\bcassino\b"""
_CARD = "(?:10|[2-9atjqk])[cdhs]"
# The cards of a bonus: "kh", "kh+qh" or "kh qh".
_CARDS = rf"{_CARD}(?:[ +]{{0,3}}{_CARD}){{0,51}}"
# A rank in the plural at the start of a bonus: the "all 7s" of "all 7s=+2", or "most K's". It
# skips "most 7S=2", spelt just so, which is how version 4 wrote a bonus for that one card.
_RANK_IN_PLURAL = (
    r"(?!most [2-9ATJQK]S=[0-9])(?i:\b(all|most)[\s*`_-]+(10|[2-9atjqk])['’]?s"
    r"(?=(?:\s+\w{1,2}['’]?s| ?\+ ?\w{1,2}['’]?(?-i:s))*[\s*`]*[=:]))"
)
# For an error's hint: the field that somebody who writes "cards=3" or "aces=1" may mean.
_SCORED_BY = {
    "card": "most_cards",
    "spade": "most_spades or each_spade",
    "ace": "ace",
    "sweep": "sweep",
}
_BONUS_HELP = "A bonus is written as KH=+2, all sevens=+2 or most diamonds=+1."
_FIELD_OF_CARD = {"TD": "big_cassino", "2S": "little_cassino", "JS": "jack_of_spades"}


def parse_rules(text: str) -> Rules:
    """Read rules from one line of text, as :func:`write_rules` writes it or a person types it.

    :param text: A name from :data:`PRESETS`, fields of :class:`Rules` and :class:`Scoring` as
        ``field=value``, or both. A space or a hyphen may stand for an underscore. A :class:`Bonus`
        is ``KH=+2``, ``KH+QH=+3``, ``all 7s=+2`` or ``most diamonds=+1``. You may leave out the
        ``+`` before its points, except for a card that scores already: ``TD=3`` is refused.
    :returns: The rules.
    :raises NotationError: If the text cannot be read, or its rules cannot be played.

    >>> parse_rules("royal, target=11") == ROYAL.replace(target=11)
    True
    >>> parse_rules("classic, TD=+3").scoring.points("TD")
    5
    """
    return read_rules(with_ranks_spelt_out(instance(text, str, "text")), needs_plus=True)


def write_rules(rules: Rules) -> str:
    """Write rules as one line: the nearest preset, and what differs from it.

    :param rules: Any rules.
    :returns: A line of ASCII, which :func:`parse_rules` reads back as equal rules.

    >>> write_rules(ROYAL.replace(target=11, bonuses=[Bonus("KH", 2)]))
    'royal, target=11, KH=+2'
    """
    return _written(instance(rules, Rules, "rules"))


@lru_cache(maxsize=32)
def _written(rules: Rules) -> str:
    """The line that starts from the preset with the fewest differences."""
    own, ways = fields_of(rules).items(), []
    for name, preset in PRESETS.items():
        usual = fields_of(preset)
        ways.append([name, *(f"{key}={_word(value)}" for key, value in own if value != usual[key])])
    bonuses = [_write_bonus(bonus, rules.pack) for bonus in rules.scoring.bonuses]
    return ", ".join(min(ways, key=len) + bonuses)


def _word(value: object) -> str:
    return str(value.value if isinstance(value, enum.Enum) else value).lower()


def _write_bonus(bonus: Bonus, pack: Pack) -> str:
    for name, cards in _groups().items():
        words = f"{'most' if bonus.most else 'all'} {name}"
        if bonus.cards == cards & pack.cards and words != "most spades":
            return f"{words}=+{bonus.points}"
    most = "most card " if len(bonus.cards) == 1 else "most "  # "most 7s" are the sevens
    return f"{most * bonus.most}{'+'.join(map(str, bonus.cards))}=+{bonus.points}"


@lru_cache(maxsize=64)
def fields_of(rules: Rules) -> Mapping[str, object]:
    """The value of each field of the rules and of their scoring, but for the bonuses."""
    fields = attrs.asdict(rules, recurse=False) | attrs.asdict(rules.scoring, recurse=False)
    return {name: value for name, value in fields.items() if name not in ("scoring", "bonuses")}


@cache
def _groups() -> dict[str, CardSet]:
    """The cards of each suit and each rank, by its name in the plural."""
    kinds = {suit.name.lower(): suit for suit in Suit} | {_plural(rank): rank for rank in Rank}
    return {
        name: CardSet(card for card in DECK if kind in (card.rank, card.suit))
        for name, kind in kinds.items()
    }


def _plural(rank: Rank) -> str:
    return f"{rank.name.lower()}s".replace("xs", "xes")


def with_ranks_spelt_out(typed: str) -> str:
    """The text with "all sevens" for "all 7s", which would otherwise be the seven of spades."""

    def spelt_out(found: re.Match[str]) -> str:
        letter = found[2].upper().replace("10", "T")
        return f"{found[1]} {_plural(Rank(RANK_LETTERS.index(letter) + 1))}"

    return re.sub(_RANK_IN_PLURAL, spelt_out, typed)


class _Items(NamedTuple):
    """What a line of rules says, which may not be playable."""

    preset: Rules
    changes: dict[str, object]
    bonuses: list[re.Match[str]]


@lru_cache(maxsize=32)  # the records of a file, or the lines of a data set, share their rules
def read_rules(text: str, *, needs_plus: bool) -> Rules:
    """Read a line of rules. ``TD=3`` is refused with `needs_plus`, and is otherwise ``TD=+3``."""
    preset, changes, typed = _items(text)
    if not (changes or typed):
        return preset
    pack = instance(changes.get("pack", preset.pack), Pack, "pack")
    try:
        bonuses = [_read_bonus(found, pack) for found in typed]
        rules = preset.replace(**changes, bonuses=bonuses)  # type: ignore[arg-type]
    except InvalidRulesError as error:
        raise NotationError(str(error)) from error
    for found, bonus in zip(typed[::-1], bonuses[::-1], strict=True):  # the last is likelier meant
        if needs_plus and bonus._is_single and not (found["plus"] or bonus.most):
            _refuse_if_unclear(bonus, rules)
    return rules


def is_rules(text: str) -> bool:
    """Whether the text has the form of a line of rules, playable or not."""
    try:
        _items(text)
    except NotationError:
        return False
    return True


def _items(text: str) -> _Items:
    """Split a line of rules into its preset, its changed fields and its bonuses."""
    if text.lower() in PRESETS:
        return _Items(PRESETS[text.lower()], {}, [])
    bonus, long_name = _patterns()
    text = re.sub(
        " ?[=:] ?", "=", " ".join(plain(text).lower().replace("casino", "cassino").split())
    )
    bonuses = [*bonus.finditer(text)]
    text = long_name.sub(lambda name: re.sub("[ -]", "_", name[0]), bonus.sub("", text))
    if not (words := re.sub(_SEPARATOR, " ", text).split()) and not bonuses:
        raise NotationError("Name the rules, such as 'classic'.")
    fields, changes = fields_of(CLASSIC), dict[str, object]()
    for name, _, value in (word.partition("=") for word in words if "=" in word):
        if name not in fields:
            raise _unknown_rule(name, value)
        if name in changes:
            raise NotationError(f"{quote(name)} is set twice.")
        changes[name] = _read_value(name, value)
    for at, word in enumerate(words):
        if "=" not in word and (at or word not in PRESETS):
            raise _without_value(word, is_first=not at)
    return _Items(PRESETS.get(words[0], CLASSIC) if words else CLASSIC, changes, bonuses)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Two patterns for text in lower case.

    The first finds a bonus: "kh=+2", "kh+qh=3", "all sevens=+2", "most diamonds=1". The second
    finds a name of several words, however they are joined: "south african", "hand-size".
    """
    groups = "|".join(_groups())
    bonus = (  # most spades is a field
        rf"(?<![^ ,;(`])(?:(?!most.spades)(?P<kind>all|most)[ _-](?:card )?|(?={_CARDS}=))"
        rf"(?P<cards>{groups}|{_CARDS})=(?P<plus>\+ ?)?(?P<points>{NUMBER})\b"
    )
    fields = fields_of(CLASSIC)
    values = (_word(v) for own in fields.values() if isinstance(own, enum.Enum) for v in type(own))
    names = sorted((n for n in (*PRESETS, *fields, *values) if "_" in n), key=len, reverse=True)
    long_name = rf"\b(?:{'|'.join(names)}|each_[a-z]+)\b".replace("_", "[ _-]")
    return re.compile(bonus), re.compile(long_name)


def _read_value(name: str, word: str) -> object:
    usual = fields_of(CLASSIC)[name]
    if isinstance(usual, enum.Enum):
        members = {_word(member): member for member in type(usual)}
        if word in members:
            return members[word]
        expected = f"one of {', '.join(members)}"
    elif isinstance(usual, bool):
        if isinstance(_WORDS.get(word), bool):
            return _WORDS[word]
        expected = "true or false"
    else:
        if re.fullmatch(NUMBER, word):
            return int(word)
        if usual is None and word == "none":
            return None
        expected = "a whole number" + " or none" * (usual is None)
    raise NotationError(f"{name}: Expected {expected}, but found {quote(word)}.")


def _read_bonus(found: re.Match[str], pack: Pack) -> Bonus:
    name, groups = found["cards"], _groups()
    cards = groups[name] & pack.cards if name in groups else name.replace("+", " ").upper()
    return Bonus(cards, int(found["points"]), most=found["kind"] == "most")


def _refuse_if_unclear(bonus: Bonus, rules: Rules) -> None:
    """Refuse ``TD=3`` where the card has other points too: is it worth 3, or 3 more?"""
    (card,), points, scoring = bonus.cards, bonus.points, rules.scoring
    prizes = [prize for prize in card_points(scoring) if prize.cards & bonus.cards.mask]
    if len(prizes) == 1:
        return
    usual = sum(prize.points for prize in prizes if prize.line != "bonuses")
    cause, whole = f"{card} is given twice", f"{card}={points} alone to make it worth {points}"
    if usual:
        cause = f"{card} already scores {usual}"
        if field := _FIELD_OF_CARD.get(str(card)):
            own = max(0, points - usual + getattr(scoring, field))
            whole = f"{field}={own} to make it worth {usual - getattr(scoring, field) + own}"
        elif points > usual:
            whole = f"{card}=+{points - usual} to make it worth {points}"
        else:
            field = "ace" if card.rank is Rank.ACE else "each_spade"
            whole = f"{field}={points} to change all of its kind"
    raise NotationError(f"{cause}. Write {whole}, or {card}=+{points} to add {points}.")


def _unknown_rule(name: str, value: str) -> NotationError:
    """The error for ``name=value``. It suggests a field that starts alike and takes the value."""
    fitting = [
        key for key in fields_of(CLASSIC) if key[0] == name[:1] and is_rules(f"{key}={value}")
    ]
    meant = get_close_matches(name[:99], fitting, n=1, cutoff=0.8)
    if value.isdecimal() and (field := _SCORED_BY.get(name.removeprefix("each_").rstrip("s"))):
        meant = [field] * (name != "each_card")
    hint = f"Did you mean {meant[0]}?" if meant else _BONUS_HELP
    return NotationError(f"The rule {quote(name)} is misspelt, or from a newer release. {hint}")


def _without_value(word: str, *, is_first: bool) -> NotationError:
    """The error for a word that is neither ``field=value`` nor a preset in first place."""
    fields = fields_of(CLASSIC)
    if word in ("all", "most", "each"):
        return NotationError(f"Cannot read what follows {quote(word)}. {_BONUS_HELP}")
    if is_first and word not in fields:
        return NotationError(f"Expected one of {', '.join(PRESETS)}, but found {quote(word)}.")
    name = word if word in fields else "draw"
    value = "yes" if isinstance(fields[name], bool) else _word(fields[name])
    hint = " A preset goes first, and only one." * (word in PRESETS)
    return NotationError(
        f"Write {quote(word)} as a field and its value, like {name}={value}.{hint}"
    )
