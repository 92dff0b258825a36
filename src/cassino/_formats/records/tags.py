"""Tags, comments and titles, which must not be taken for part of the game, nor it for them."""

import re
from difflib import get_close_matches

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC, PRESETS
from ..._model.rules import Rules
from .free_text import is_quoted, quoted_name, read_text, split_name
from .lines import COMPOSING, PLACES, Line, readings, tidy, unmarked
from .naming import preset_of
from .plays import could_be_play
from .rules import fields_of, rules_in

PLAYERS, BETWEEN_NAMES = "Players", " / "

_OTHER_SEPARATORS = ("/", r"[|;]", r"(?i)[,&]|\s(?:vs?\.?|versus|and|[-–—])\s")
_OF_THE_GAME = re.compile(
    r"\b(?:RULE(?:S|SET)?|VARIANT|TARGET|SCORING|SWEEPS?|BUILD(?:S|ING)|PARTNERSHIPS?|STEALING"
    r"|SEED|DEALER|(?:START|STARTING|OPENING) SCORES?|SCORES? (?:SO FAR|BEFORE)|\w+ PLAYERS)\b"
    r"|\w ?= ?\w|\b(?:10|[2-9TJQK])[CDHS]\b(?!['’])"
)
_FIELD = "|".join(fields_of(CLASSIC)).upper().replace("_", "[ _-]")
_MISSPELT = ("RULES", "DEALER", "TARGET", "TO MOVE", "TO PLAY", "SIZES", "LAST CAPTURE")
A_TARGET = r"(?<![0-9] )\bTO:? ([0-9]{1,3})(?: ?P(?:OIN)?TS|$)"
A_GAME = r"\b(?=(\w+)\W+(?:CASS?INO|VARIANT)|(?:CASS?INO|VARIANT)\W+(\w+))"


def read_tag(line: Line) -> tuple[str, str] | None:
    """The name and text of a line before the deals, or None if it is only a title."""
    if found := quoted_name(line.typed):
        return found[0], read_text(found[1])
    name, typed = split_name(line.typed) or ("", "")
    if not (name and (read_text(typed) or is_quoted(typed))):
        return None
    return PLAYERS if name.upper() == "PLAYERS" else name, read_text(typed)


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


def doubt_about(line: Line, rules: Rules) -> str | None:
    """Why a tag or a title may have been meant as part of the game."""
    if (doubt := misplaced(line)) or not _states_a_rule(*_open_words(line), rules):
        return doubt
    return (
        f"{quote(line.typed.strip())} is no part of the game. Write rules as 'Rules: royal, "
        "target=11', and the rest as 'Dealer: seat 0', 'Score: 7 / 4' and 'Seed: 7'. "
        "If it is only a tag, put its name in quotes."
    )


def misplaced(line: Line) -> str | None:
    """Where a tag or a title belongs, if it reads as a line of a deal. A play is refused."""
    name, text = _open_words(line)
    shown = quote(line.typed.strip())
    if could_be_play(name) or could_be_play(text):
        raise NotationError(
            f"{shown} could be a play, or cards of a deal: those come after 'Deal 1'. "
            "If it is a tag, put its name in quotes; if a title, put # before it."
        )
    sign = "^[0-9]" if line.key == "CARRIED" else r"[?\[]"  # "Table: 3" is where they sat
    keyed = line.key in PLACES and ((name == line.key and text) or not read_tag(line))
    if keyed and (line.key in COMPOSING or re.search(sign, text)):
        return f"{shown} is passed over here. A {line.name} line belongs {PLACES[line.key]}."
    return None


def _open_words(line: Line) -> tuple[str, str]:
    """A tag's name and text, but for what is plainly the user's own. A title is all name."""
    name, typed = split_name(line.typed) or (line.typed, "")
    name = tidy(name)
    if name == "PLAYERS" or (quoted_name(line.typed) and name not in ("RULES", "SEED")):
        return "", ""
    return name, "" if is_quoted(typed) else tidy(typed)


def _states_a_rule(name: str, text: str, rules: Rules) -> bool:
    """Whether they name another game or another target, or are named like any single rule."""
    words = unmarked(f"{name}: {text}")
    said = {*readings(name), text, *map("".join, re.findall(A_GAME, words))}
    games = {*map(rules_in, said)} - {None, rules}
    if games and games != {PRESETS[preset_of(rules)]}:
        return True
    return bool(
        {*map(int, re.findall(A_TARGET, words))} - {rules.target}
        or (_OF_THE_GAME.search(name) and not (name == "VARIANT" and rules_in(text)))
        or re.fullmatch(rf"(?:{_FIELD})S?(?:\W+(?:[0-9]+|YES|NO|TRUE|FALSE))?", name)
        or re.search(rf"\b(?:{_FIELD}) ?=", text)
        or (name not in COMPOSING and get_close_matches(name, _MISSPELT, cutoff=0.8))
    )


def read_comment(line: Line) -> str:
    found = split_name(line.typed)
    if found and "COMMENT" not in tidy(found[0]):  # that colon was a label's
        found = split_name(found[1])
    if not found:
        raise NotationError("Write a colon after 'Comment'.")
    return read_text(found[1])
