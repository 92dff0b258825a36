"""Tags, comments and titles. They never change the game, so one that seems to is refused."""

import re

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from .free_text import is_quoted, read_text, split_name
from .lines import COMPOSING, HEADING, OTHER, PLACES, SETTINGS, TAG, Line, tidy
from .plays import could_be_play
from .rules import any_of, fields_of, write_rules

PLAYERS, BETWEEN_NAMES = "Players", " / "

_OTHER_SEPARATORS = ("/", r"[|;]", r"(?i)[,&]|\s(?:vs?\.?|versus|and|[-–—])\s")
_CARD = re.compile(r"\b(?:10|[2-9TJQK])[CDHS]\b(?!['’])")  # AS, AD and AH are words too
_CARDS = re.compile(r"(?:(?:10|[2-9ATJQK])[CDHS]\W*)+")
_TARGET = re.compile(r"(?<![0-9] )\bTO:? ([0-9]{1,3})\b(?![:.][0-9])|\b([0-9]{1,3}) P(?:OIN)?TS\b")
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
    name, typed = split_name(line.typed) or ("", "")
    text = read_text(typed)
    if line.key == TAG:
        return name, text
    if name and (text or is_quoted(typed)):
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
    if read_tag(line) and (tag := split_name(line.typed)):
        name, text = tidy(tag[0]), "" if is_quoted(tag[1]) else tidy(tag[1])
        otherwise, presets = "a tag, put its name in quotes", _PRESET_IN_A_TAG
        plays = any(could_be_play(part) or _CARDS.fullmatch(part) for part in (name, text))
        plays |= line.key in ("TABLE", "DECK") and _has_cards(text)
    else:
        name, text = tidy(line.typed), ""
        otherwise, presets = "a title, put '# ' before it", _PRESET_IN_A_TITLE
        plays = _has_cards(name)
    words, ours = f"{name}: {text}", f"{ruled} {write_rules(rules).partition(',')[0].upper()}"
    other_preset = any(not re.search(any_of([found]), ours) for found in presets.findall(words))
    other_target = any(int("".join(found)) != rules.target for found in _TARGET.findall(words))

    if line.key in PLACES and (plays or _SETTING.search(words)):
        cause = f"is out of place. A {line.name} line belongs {PLACES[line.key]}"
    elif plays:
        cause = "could be a play, or cards of a deal. Those come after 'Deal 1'"
    elif other_preset or other_target or _SETTING.search(words):
        cause = (
            "would not change the game. Rules belong in the Rules line, as in 'Rules: royal, "
            "target=11', and the rest in 'Dealer: seat 0', 'Score: 7 / 4' and 'Seed: 7'"
        )
    else:
        return
    raise line.error(f"{quote(line.typed.strip())} {cause}. If it is only {otherwise}.")


def is_of_a_game(line: Line) -> bool:
    """Whether a line after the last record is more than a closing line or a signature."""
    if line.key in (OTHER, HEADING, TAG):
        return _has_cards(line.text)
    return bool(re.search("[0-9:]", tidy(line.typed)))


def _has_cards(words: str) -> bool:
    return bool(_CARD.search(words)) or could_be_play(words)


def read_comment(line: Line) -> str:
    name, typed = split_name(line.typed) or ("", "")
    if tidy(name) != "COMMENT":
        raise NotationError("Write a colon right after 'Comment'.")
    return read_text(typed)
