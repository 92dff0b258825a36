"""Writing tags and comments, in quotes wherever any release could misread them.

Release 1.1.0 refuses a tag that looks to it like a rule, and its records stay byte for byte. So
what it takes for one is fixed here for good, whatever the reader warns of.
"""

import json
import re
from contextlib import suppress
from difflib import get_close_matches

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.presets import PRESETS
from ..._model.rules import Rules
from .free_text import read_text
from .heading import settings_of
from .lines import END, START, read_lines, readings, tidy, unmarked
from .naming import preset_of
from .rules import fields_of, rules_in
from .tags import A_GAME, A_TARGET, PLAYERS, misplaced, players_tag, read_tag

_PRESETS, _FIELDS = [*PRESETS], {*fields_of(PRESETS["classic"])}
_A_CARD = r"\b(?:10|[2-9TJQK])[CDHS]\b(?!['’])"  # AS, AD and AH are words too
_ANY_CARD = r"\b(?:10|[2-9ATJQK])[CDHS]\b"
_A_MOVE = rf"{_ANY_CARD} ?(?:[X×+]|TAKES|CAPTURES) ?{_ANY_CARD}|\bTRAILS? {_A_CARD}|{_A_CARD} TRAIL"
_A_SCORE = r"\b(?:START(?:ING)?|OPENING) SCORES?|SCORES? (?:SO FAR|BEFORE)"
_WORDS_OF_RULES = {
    *("RULESET", "VARIANT", "TARGET", "SCORING", "SWEEP", "SWEEPS", "SEED"),
    *("BUILDS", "BUILDING", "PARTNERSHIP", "PARTNERSHIPS"),
}


def write_tag(name: str, text: str, rules: Rules) -> str:
    """The plainest line that reads back as this tag."""
    if text.splitlines() not in ([], [text]):
        raise NotationError(f"The tag {quote(name)} must be one line of text.")
    reserved = tidy(name) in ("RULES", "SEED")
    if not reserved and (name != PLAYERS or players_tag(text, rules.players) == text):
        for left in _spellings(name):
            for right in _spellings(text):
                said = tidy(text) if right == text else ""
                plain = left == name != PLAYERS
                if not (plain and _looks_like_a_rule(tidy(name), said, text, rules)):
                    with suppress(NotationError):
                        if _read_back(f"{left}: {right}", rules) == (name, text):
                            return f"{left}: {right}"
    hint = " Put ' / ' between the names." * (name == PLAYERS)
    raise NotationError(
        f"A record cannot have the tag {quote(name)} with the text {quote(text)}.{hint}"
    )


def write_comment(text: str) -> list[str]:
    """A line for each of its lines."""
    written = []
    for part in text.split("\n"):
        fitting = [way for way in _spellings(part) if read_text(way) == part]
        if not fitting:
            raise NotationError(f"The comment {quote(text)} is not valid Unicode.")
        written.append(f"Comment: {fitting[0]}")
    return written


def _spellings(text: str) -> list[str]:
    """The ways to write the text, the plainest first."""
    quoted = json.dumps(text, ensure_ascii=False)
    if not quoted.isprintable():
        return ["".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in quoted)]
    return [text, quoted] if text and text.isprintable() and "#" not in text else [quoted]


def _read_back(written: str, rules: Rules) -> tuple[str, str] | None:
    for line in read_lines(written):
        if line.key not in (START, "DEAL", END, *settings_of(rules)):
            return None if misplaced(line) else read_tag(line)
    return None


def _looks_like_a_rule(name: str, said: str, text: str, rules: Rules) -> bool:
    """`said` is as much of the text as is out of quotes."""
    named = [*filter(None, map(rules_in, readings(unmarked(said))))]
    if named[:1] not in ([], [rules]) or _FIELDS & {*re.findall(r"\b(\w+) ?=", said.lower())}:
        return True
    is_true = name == "VARIANT" and rules_in(said) == rules
    return _in_prose(f"{name}: {said}", rules) or (not is_true and _in_a_name(name, text))


def _in_a_name(name: str, text: str) -> bool:
    each = set(re.findall("[A-Z]{3,12}", name))
    return bool(
        each & _WORDS_OF_RULES
        or re.search(_A_SCORE, name)
        or re.sub("[ -]", "_", name.lower()) in _FIELDS
        or get_close_matches("RULES", each, cutoff=0.8)
        or get_close_matches("DEALER", each - {"DEAL", "LEADER"}, cutoff=0.85)
        or (get_close_matches("SEED", each, cutoff=0.75) and re.search("[0-9]", text))
    )


def _in_prose(words: str, rules: Rules) -> bool:
    """A move, another game or another target, among other words."""
    games = {name.lower() for both in re.findall(A_GAME, words) for name in both} & {*_PRESETS}
    ours = {preset_of(rules), *(n for n in games if PRESETS[n] == rules)}
    targets = {*map(int, re.findall(A_TARGET, words))}
    return bool(re.search(_A_MOVE, words) or games - ours or targets - {rules.target})
