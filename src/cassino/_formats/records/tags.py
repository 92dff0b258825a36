"""Tags, comments and titles. They never change the game, so one that seems to is refused."""

import re

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from .free_text import is_quoted, read_text, split_name
from .lines import COMPOSING, HEADING, OTHER, PLACES, SETTINGS, TAG, Line, tidy
from .plays import could_be_play
from .rules import fields_of, write_rules

PLAYERS, BETWEEN_NAMES = "Players", " / "

_OTHER_SEPARATORS = ("/", r"[|;]", r"(?i)[,&]|\s(?:vs?\.?|versus|and|[-–—])\s")
_CARD = re.compile(r"\b(?:10|[2-9TJQK])[CDHS]\b(?!['’])")  # AS, AD and AH are words too
_CARDS = re.compile(r"(?:(?:10|[2-9ATJQK])[CDHS]\W*)+")
_PRESET = "|".join(PRESETS).upper().replace("_", "[ _-]")
_TARGET = re.compile(r"(?<![0-9] )\bTO:? ([0-9]{1,3})\b(?![:.][0-9])|\b([0-9]{1,3}) P(?:OIN)?TS\b")
_WORDS = (*SETTINGS, *COMPOSING, "HANDS", "CARRIED", "RULE", "SCORING", "BONUSE?", "BUILD")
_FIELD = "|".join((*_WORDS, *fields_of(CLASSIC))).upper()
_FIELD = re.sub("[ _]", "[ _-]", _FIELD)
# A name that ends in a keyword or a rule, as "House rules" does; or any "field=value".
_SETTING = re.compile(rf"(?<!FINAL )\b(?:{_FIELD})S?(?:\W+(?:[0-9]+|YES|NO))?:|\b(?:{_FIELD})S? ?=")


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
    name, typed = (read_tag(line) and split_name(line.typed)) or (line.typed, None)
    name, text = tidy(name), "" if typed is None or is_quoted(typed) else tidy(typed)
    words = f"{name}: {text}"
    if typed is None:
        otherwise, plays = "a title, put '# ' before it", _has_cards(name)
        presets = re.findall(rf"\b(?:{_PRESET})\b", name)
    else:
        otherwise = "a tag, put its name in quotes"
        plays = any(could_be_play(part) or _CARDS.fullmatch(part) for part in (name, text))
        plays |= line.key in ("TABLE", "DECK") and _has_cards(text)
        presets = re.findall(
            rf"(?:^|(?<=: ))(?:{_PRESET})(?=[:,]|$)|\b(?:{_PRESET})(?= [CK]AS)", words
        )
    ours = f"{ruled} {write_rules(rules).partition(',')[0]}".upper()
    other_preset = any(not re.search(rf"\b{re.sub('[ _-]', '.', p)}\b", ours) for p in presets)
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
