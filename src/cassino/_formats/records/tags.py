"""Tags, comments and titles. They never change the game, so one that seems to is refused."""

import re
from collections.abc import Iterable

from ..._model.cards import plain, quote
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from .free_text import Entry, read_entry
from .lines import COMPOSING, HEADING, OTHER, PLACES, SETTINGS, TAG, Line, tidy
from .plays import read_play
from .rules_line import fields_of, write_rules


def any_of(names: Iterable[str]) -> str:
    longest_first = "|".join(sorted(names, key=len, reverse=True))
    return f"(?:{re.sub('[ _-]', '[ _-]', longest_first.upper())})"


PLAYERS, BETWEEN_NAMES = "Players", " / "

_OTHER_SEPARATORS = ("/", r"[|;]", r"(?i)[,&]|\s(?:vs?\.?|versus|and|[-–—])\s")
_CARD = re.compile(r"\b(?:10|[2-9TJQK])[CDHS]\b(?!['’])")  # AS, AD and AH are words too
_CARD_OUTSIDE_PROSE = re.compile(_CARD.pattern + "(?![ ,0-9]{1,9}[A-Z]{3})")  # not "3D printing"
_CARDS = re.compile(r"(?:(?:10|[2-9ATJQK])[CDHS]\W*)+")
_TARGET = re.compile(r"(?<![0-9] )\bTO:? ([0-9]{1,3})\b(?![:.][0-9])|\bFIRST TO (\w+)")
_POINTS = re.compile(r"\b([0-9]{1,3}) P(?:OIN)?TS\b")  # in a tag's text, they are likely a result
_PRESET = any_of(PRESETS)
_PRESET_IN_A_TITLE = re.compile(rf"\b{_PRESET}\b")
# A tag's name says what it is about, so "Site: Royal Oak" is no rule.
_PRESET_IN_A_TAG = re.compile(rf"(?:^|(?<=: )){_PRESET}(?=[:,]|$)|\b{_PRESET}(?= [CK]AS)")
_WORDS = (*SETTINGS, *COMPOSING, "HANDS", "CARRIED", "RULE", "SCORING", "BONUS", "BONUSES", "BUILD")
_FIELD = any_of((*_WORDS, *fields_of(CLASSIC)))
# A name that ends in a keyword or a rule, as "House rules" does; or any "field=value".
_SETTING = re.compile(rf"(?<!FINAL )\b{_FIELD}S?(?:\W+(?:[0-9]+|YES|NO))?:|\b{_FIELD}S? ?=")


def read_tag(line: Line) -> tuple[str, str] | None:
    """The name and text of a line before the deals, or None if it is only a title."""
    name, text, is_quoted = read_entry(line.typed)
    if line.key == TAG:
        return name, text
    if name and (text or is_quoted):
        return PLAYERS if name.upper() == "PLAYERS" else name, text
    return None


def players_tag(text: str, count: int) -> str:
    if len(text.split(BETWEEN_NAMES)) == count:
        return text
    for separator in _OTHER_SEPARATORS:
        names = [name.strip() for name in re.split(separator, text)]
        if len(names) == count and BETWEEN_NAMES.join(names).count(BETWEEN_NAMES) == count - 1:
            return BETWEEN_NAMES.join(names)
    raise NotationError(
        f"Players must be {count} names with ' / ' between them, not {quote(text)}. "
        "The number of seats is a rule, as in 'Rules: players=3'."
    )


def refuse_if_meant_for_the_game(line: Line, rules: Rules, ruled: str) -> None:
    """A title, or a tag whose name is not in quotes. `ruled` is the text of the Rules line."""
    is_tag = read_tag(line) is not None
    entry = read_entry(line.typed) if is_tag else Entry(line.typed)
    name, text = tidy(entry.name), "" if entry.is_quoted else tidy(entry.text)
    words, ours = f"{name}: {text}", f"{ruled} {write_rules(rules).partition(',')[0].upper()}"
    presets = (_PRESET_IN_A_TAG if is_tag else _PRESET_IN_A_TITLE).findall(words)
    targets = {*map("".join, _TARGET.findall(words)), *_POINTS.findall(name)} - {str(rules.target)}
    other_preset = any(not re.search(any_of([preset]), ours) for preset in presets)
    # Only in a tag's text may a card be a mere word, as in "Site: Room 4C".
    has_card = _CARD.search(words if line.key in ("TABLE", "DECK") else name)
    plays = has_card or _could_be_play(name) or _could_be_play(text) or _CARDS.fullmatch(text)

    if line.key in PLACES and (plays or _SETTING.search(words)):
        cause = f"is out of place. A {line.name} line belongs {PLACES[line.key]}"
    elif plays:
        cause = "could be a play, or cards of a deal. Those come after 'Deal 1'"
    elif other_preset or targets or _SETTING.search(words):
        cause = (
            "would not change the game. Rules belong in the Rules line, as in 'Rules: royal, "
            "target=11', and the rest in 'Dealer: seat 0', 'Score: 7 / 4' and 'Seed: 7'"
        )
    else:
        return
    otherwise = "a tag, put its name in quotes" if is_tag else "a title, put '# ' before it"
    raise line.error(f"{quote(line.typed.strip())} {cause}. If it is only {otherwise}.")


def is_of_a_game(line: Line) -> bool:
    """Whether a line after the last record is more than a closing line or a signature."""
    is_keyed = line.text.isdecimal() or tidy(line.typed).startswith(f"{line.key}:")
    if is_keyed and line.key not in (OTHER, HEADING, TAG):
        return True
    return bool(_CARD_OUTSIDE_PROSE.search(line.text)) or _could_be_play(line.text)


def _could_be_play(words: str) -> bool:
    """A lone rank is more likely something else, and "txt" is no ten that takes a ten."""
    try:
        move = read_play(words, words).move
    except NotationError:
        return False
    is_one_word = move.text.isalpha() or move.text.isdecimal()
    return move.is_in_symbols() and not (is_one_word and len(move.card) == 1)


def read_comment(line: Line) -> str:
    name, text, _ = read_entry(line.typed)
    if plain(name) != "COMMENT":
        raise NotationError("Write a colon right after 'Comment'.")
    return text
