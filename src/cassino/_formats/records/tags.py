"""Tags, comments and titles: users' own words, which must not be taken for part of the game."""

import re
from contextlib import suppress
from difflib import get_close_matches

from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.presets import PRESETS
from ..._model.rules import Rules
from .free_text import has_quoted_name, is_quoted, read_text, spellings, split_name
from .lines import START, Line, read_lines, readings, tidy
from .rules import FIELD_NAMES, read_rules, write_rules
from .values import could_be_play

PLAYERS, BETWEEN_NAMES = "Players", " / "
SETTINGS = ("RULES", "SEED", "DEALER", "SCORE", "VIEW")  # the keywords that come before the deals

_TAKEN = (START, "DEAL", "END", *SETTINGS)
_OTHER_SEPARATORS = ("/", r"[|;]", r"(?i)[,&]|\s(?:vs?\.?|versus|and|[-–—])\s")
_A_CARD = r"\b(?:10|[2-9TJQK])[CDHS]\b(?!['’])"  # AS, AD and AH are words too
_ANY_CARD = r"\b(?:10|[2-9ATJQK])[CDHS]\b"
_A_MOVE = rf"{_ANY_CARD} ?(?:[X×+]|TAKES|CAPTURES) ?{_ANY_CARD}|\bTRAILS? {_A_CARD}|{_A_CARD} TRAIL"
_A_TARGET = r"(?<![0-9] )\bTO:? ([0-9]{1,3})(?: ?P(?:OIN)?TS|$)"
_A_GAME = r"\b(?=(\w+)\W+(?:CASS?INO|VARIANT)|(?:CASS?INO|VARIANT)\W+(\w+))"
_WORDS_OF_RULES = {
    *("RULESET", "VARIANT", "TARGET", "SCORING", "SWEEP", "SWEEPS"),
    *("BUILDS", "BUILDING", "PARTNERSHIP", "PARTNERSHIPS"),
}


def read_tag(line: Line, rules: Rules) -> tuple[str, str] | None:
    """The name and text of a line before the deals, or None if it is only a title."""
    name, typed = split_name(line.typed) or ("", "")
    text, explicit = read_text(typed), has_quoted_name(line.typed)
    is_tag = explicit or bool(name and (text or is_quoted(typed)))
    if not explicit and tidy(name) == PLAYERS.upper():
        name = PLAYERS
    if is_tag and name == PLAYERS:
        return name, _players(text, rules.players)

    if explicit:
        doubt = "a rule or a seed" if tidy(name) in ("RULES", "SEED") else None
    elif is_tag:
        said = "" if is_quoted(typed) else tidy(text)
        is_true = tidy(name) == "VARIANT" and _names_the_rules(said, rules)
        doubt = None if is_true else _doubt_of_name(tidy(name), text)
        doubt = (
            doubt or _doubt_of_text(said, rules) or _doubt_of_prose(f"{tidy(name)}: {said}", rules)
        )
    else:
        doubt = _doubt_of_title(tidy(line.typed), rules)
    if doubt:
        advice = "If it is a tag, put its name in quotes." if is_tag else "If not, put # before it."
        raise NotationError(
            f"{quote(line.typed.strip())} could be {doubt}. Before 'Deal 1', write rules as "
            f"'Rules: royal, target=11' and a seed as 'Seed: 7'; plays come after it. {advice}"
        )
    return (name, text) if is_tag else None


def _players(text: str, count: int) -> str:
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


def _doubt_of_name(words: str, text: str) -> str | None:
    """Misspellings count: a rule that is taken for a tag would change the game unnoticed."""
    each = set(re.findall("[A-Z]{3,12}", words))
    if get_close_matches("RULES", each, cutoff=0.8) or each & _WORDS_OF_RULES:
        return "a rule"
    if get_close_matches("DEALER", each - {"DEAL", "LEADER"}, cutoff=0.85):
        return "a Dealer line"
    if re.search(r"\b(?:START(?:ING)?|OPENING) SCORES?|SCORES? (?:SO FAR|BEFORE)", words):
        return "a Score line"
    if re.sub("[ -]", "_", words.lower()) in FIELD_NAMES:
        return "a rule"
    if "SEED" in each or (
        get_close_matches("SEED", each, cutoff=0.75) and re.search("[0-9]", text)
    ):
        return "a seed"
    return "a play" if could_be_play(words) else None


def _doubt_of_text(words: str, rules: Rules) -> str | None:
    if could_be_play(words):
        return "a play"
    if FIELD_NAMES.intersection(re.findall(r"\b(\w+) ?=", words.lower())):
        return "a rule"
    for rest in readings(words):
        try:
            return None if read_rules(rest) == rules else "a rule"
        except NotationError:
            continue
    return None


def _doubt_of_title(words: str, rules: Rules) -> str | None:
    for rest in readings(words):
        if re.fullmatch("[0-9]+|[AJQKT]", rest) and len(words) - len(rest) < 2:
            return "a seed or a play"
        if rest.rpartition(" ")[0].replace(" ", "_").lower() in FIELD_NAMES:
            return "a rule"
    if re.search(_A_CARD, words):
        return "a play"
    if re.search(r"\b(?:[34]|THREE|FOUR) PLAYERS|\w ?= ?\w", words):
        return "a rule"
    return (
        _doubt_of_prose(words, rules)
        or _doubt_of_name(words, words)
        or (None if _games_in(words) else _doubt_of_text(words, rules))
    )


def _doubt_of_prose(words: str, rules: Rules) -> str | None:
    """A move, another game or another target, among other words."""
    if re.search(_A_MOVE, words):
        return "a play"
    games = _games_in(words)
    ours = {write_rules(rules).partition(",")[0], *(n for n in games if PRESETS[n] == rules)}
    targets = {*map(int, re.findall(_A_TARGET, words))}
    return "a rule" if games - ours or targets - {rules.target} else None


def _games_in(words: str) -> set[str]:
    return {name.lower() for both in re.findall(_A_GAME, words) for name in both} & PRESETS.keys()


def _names_the_rules(words: str, rules: Rules) -> bool:
    try:
        return read_rules(words) == rules
    except NotationError:
        return False


def write_tag(name: str, text: str, rules: Rules) -> str:
    """The plainest line that reads back as this tag."""
    if text.splitlines() not in ([], [text]):
        raise NotationError(f"The tag {quote(name)} must be one line of text.")
    if name == PLAYERS:
        _players(text, rules.players)
    for written in (f"{left}: {right}" for left in spellings(name) for right in spellings(text)):
        free = [line for line in read_lines(written) if line.key not in _TAKEN]
        with suppress(NotationError):
            if free and read_tag(free[0], rules) == (name, text):
                return written
    hint = " Put ' / ' between the names." * (name == PLAYERS)
    raise NotationError(
        f"A record cannot have the tag {quote(name)} with the text {quote(text)}.{hint}"
    )


def read_comment(line: Line) -> str:
    found = split_name(line.typed)
    if found and "COMMENT" not in tidy(found[0]):  # that colon was a label's
        found = split_name(found[1])
    if not found:
        raise NotationError("Write a colon after 'Comment'.")
    return read_text(found[1])


def write_comment(text: str) -> list[str]:
    """A line for each of its lines."""
    written = []
    for part in text.split("\n"):
        fitting = [way for way in spellings(part) if read_text(way) == part]
        if not fitting:
            raise NotationError(f"The comment {quote(text)} is not valid Unicode.")
        written.append(f"Comment: {fitting[0]}")
    return written
