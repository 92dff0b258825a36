"""Tags, comments and titles, which must not be taken for part of the game, nor it for them."""

import re

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.rules import Rules
from .free_text import is_quoted, quoted_name, read_text, split_name
from .lines import COMPOSING, Line, place_of, tidy
from .plays import could_be_play
from .rules import states_rules

PLAYERS, BETWEEN_NAMES = "Players", " / "

_OTHER_SEPARATORS = ("/", r"[|;]", r"(?i)[,&]|\s(?:vs?\.?|versus|and|[-–—])\s")
_OF_RULES = re.compile(
    r"\b(?:RULES?|VARIANT|TARGET|SWEEPS?|BUILD(?:S|ING)|SEED|DEALER|START(?:ING)? SCORE)\b"
)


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
    """Why a tag or a title may have been meant as part of the game. A play is refused."""
    name, typed = split_name(line.typed) or (line.typed, "")
    name, text = tidy(name), "" if is_quoted(typed) else tidy(typed)
    shown = quote(line.typed.strip())
    as_a_rule = (
        f"{shown} is no part of the game. Write rules as 'Rules: royal, target=11', "
        "and the rest as 'Dealer: seat 0', 'Score: 7 / 4' and 'Seed: 7'."
    )
    if name == "PLAYERS" or quoted_name(line.typed):
        return as_a_rule if name in ("RULES", "SEED") else None
    if could_be_play(name) or could_be_play(text):
        raise NotationError(
            f"{shown} could be a play, or cards of a deal: those come after 'Deal 1'. "
            "If it is a tag, put its name in quotes; if a title, put # before it."
        )
    sign = "^[0-9]" if line.key == "CARRIED" else r"[?\[]"  # "Table: 3" is where they sat
    keyed = place_of(line.key) and (name == line.key or not typed) and not is_quoted(typed)
    if keyed and (line.key in COMPOSING or re.search(sign, text)):
        return f"{shown} is passed over here. A {line.name} line belongs {place_of(line.key)}."
    ways = (text, f"{name.replace(' ', '_')}={text}") if typed else (name,)
    true = [states_rules(words, rules) for words in ways]
    return as_a_rule if False in true or (_OF_RULES.search(name) and True not in true) else None


def read_comment(line: Line) -> str:
    found = split_name(line.typed)
    if found and "COMMENT" not in tidy(found[0]):  # that colon was a label's
        found = split_name(found[1])
    if not found:
        raise NotationError("Write a colon after 'Comment'.")
    return read_text(found[1])
