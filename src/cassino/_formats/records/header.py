"""All that a record says before its first deal: its settings, tags and titles.

A title is free text, and its meaning is never guessed. What kind of line it is depends only on its
form, and on the lists of keywords and of the rules' fields.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..._engine.arguments import read_carried
from ..._engine.shuffle import as_seed
from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.history import Carried
from ..._model.moves import Trail
from ..._model.presets import CLASSIC
from ..._model.rules import Rules
from ..._model.switches import Ties
from ..._rules.winning import check_scores_not_won
from .. import MAX_TAGS, NUMBER
from .lexer import (
    CARD,
    COUNT,
    END,
    OTHER,
    PLACES,
    SETTINGS,
    START,
    TAG,
    Line,
    LinesByKey,
    read_entry,
    read_line,
    read_numbers,
    tidy,
)
from .play_line import Names, play_in
from .rules_line import fields_of, is_rules, read_rules, with_ranks_spelt_out

PLAYERS, BETWEEN_NAMES = "Players", " / "

# What may follow "Deal": "2", "#2", "TWO", "1 FROM SEED", "1 (COMPOSED)".
DEAL_TITLE = rf"(?:#|NO\.? ?)?({COUNT}\b)?[-–—,:( ]*(FROM SEED|COMPOSED)?\)?:?"
# What may follow "End": nothing, "96 PLAYS", "OF THE GAME (96)".
ENDING = r"(?:OF (?:THE )?(?:GAME|RECORD))?[-–—:, ]*(?:\(?([0-9]{1,9})(?: PLAYS?)?\)?)?"
# What people also put between names, tried in this order: "A/B", "A | B", "A and B", "A vs. B".
_OTHER_SEPARATORS = ("/", r"[|;]", r"(?i)[,&]|\s(?:vs?\.?|versus|and|[-–—])\s")


class Header(NamedTuple):
    """The settings of a record or a position line."""

    version: int
    rules: Rules
    names: Names
    seed: int | None = None
    dealer: int | None = None
    scores: tuple[int, ...] | None = None
    carried: Carried | None = None
    seat: int | None = None  # whose view it is
    chance: int | None = None  # the seed that deals unnamed cards: the record's, or the caller's

    def read_seat(self, text: str) -> int:
        """The seat that a number or a player's name stands for."""
        if (number := text.removeprefix("SEAT").lstrip()).isdecimal() and len(number) < 10:
            seats = [int(number)]
        else:
            seats = [seat for seat, name in enumerate(self.names) if tidy(name) == text]
        if len(seats) != 1 or seats[0] >= self.rules.players:
            raise NotationError(
                f"Expected a seat from 0 to {self.rules.players - 1}, or one player's name, "
                f"not {quote(text)}."
            )
        return seats[0]


def read_header(above: list[Line], start: Line, below: list[Line]) -> tuple[Header, dict[str, str]]:
    """Read and check the settings and the tags.

    `start` is the line "Cassino record". `above` has the lines before it, and `below` those
    between it and the first deal.
    """
    version = int(start.text)
    rules, given, free, tags = _split_header(above, below, version)
    if len(free) > MAX_TAGS:
        raise free[MAX_TAGS].error(f"A record has at most {MAX_TAGS} tags and titles.")
    names = names_in(tags)
    for line in above:
        # Before version 4, only a setting's keyword could not be a tag's name.
        is_free = line.key == "COMMENT" or (version < 4 and line.key not in (*SETTINGS, "DEAL"))
        is_lost = line.key == "RULES" and "RULES" not in given and ":" in line.typed
        if is_lost or (is_of_a_game(line, names) and not (is_free and _read_tag(line, version))):
            raise _out_of_place(line)
    seen = set()
    for line in free:
        name, text = _read_tag(line, version) or (None, "")
        if name is not None and name in seen:
            raise line.error(f"The tag {quote(name)} is given twice.")
        seen.add(name)
        if name == PLAYERS:
            with line.blamed():
                players_tag(text, rules.players)
        elif line.key != TAG and (name is None or version > 3):
            _check_free(line, Header(version, rules, names), given.get("RULES"))
    if version > 4 and "RULES" not in given:
        raise start.error("Add a Rules line below this one, such as 'Rules: classic'.")
    return read_settings(Header(version, rules, names), given), tags


def read_settings(header: Header, given: LinesByKey) -> Header:
    """The header, with its seed, dealer, scores, carried points and seat read from their lines."""
    rules, seed = header.rules, given.read("SEED", _read_seed)
    return Header(
        *header[:3],
        seed=seed,
        dealer=given.read("DEALER", header.read_seat),
        scores=given.read("SCORE", lambda text: _read_scores(text, rules)),
        carried=given.read("CARRIED", lambda text: read_carried(rules, read_numbers(text, 2))),
        seat=given.read("VIEW", header.read_seat),
        chance=seed,
    )


def legible_tags(above: list[Line], version: int, below: list[Line]) -> dict[str, str]:
    """The tags that can be made out, even in a damaged header. It never raises."""
    try:
        return _split_header(above, below, version)[-1]
    except NotationError:
        return _tags(above, [line for line in below if line.key not in SETTINGS], CLASSIC, version)


def _split_header(
    above: list[Line], below: list[Line], version: int
) -> tuple[Rules, LinesByKey, list[Line], dict[str, str]]:
    """Split the header into its rules, its settings' lines, the free lines, and their tags."""
    lines = [*_with_rules_joined(below, version)]
    ruled = LinesByKey(line for line in lines if line.key == "RULES" and _sets(line, (), version))
    rules = ruled.read("RULES", lambda text: read_rules(text, needs_plus=version > 4)) or CLASSIC
    # "Carried" is a setting only with ties=carry. Otherwise old records may use it for a tag.
    keys = (*SETTINGS, "CARRIED") if rules.scoring.ties is Ties.CARRY else SETTINGS
    free = [line for line in lines if line.key not in keys]
    names = names_in(tags := _tags(above, free, rules, version))
    given = LinesByKey(line for line in lines if line.key in keys and _sets(line, names, version))
    return rules, given, free, tags


def _sets(line: Line, names: Names, version: int) -> bool:
    """Whether a line that starts with a setting's keyword is that setting, and not a title.

    "Score sheet" is a title, since it has no colon, number, seat, player's name or rules.
    """
    if version < 5 or not line.text or re.search(r"[:=\d]|\bSEAT\b", tidy(line.typed)):
        return True
    return is_rules(line.text) or any(f" {tidy(name)} " in f" {line.text} " for name in names)


def _with_rules_joined(lines: list[Line], version: int) -> Iterator[Line]:
    """The lines, with a Rules line joined to the lines that continue it after a comma."""
    spelt = with_ranks_spelt_out if version > 4 else str
    waiting = lines[::-1]
    while waiting:
        line = last = waiting.pop()
        if line.key == "RULES":
            parts = [(spelt_out(line) if version > 4 else line).text]
            # The line ends in a comma, before any emphasis or remark: "royal,** # more below".
            while waiting and re.search(r",[\s*_`]*(?:#.*)?$", last.typed[-999:]):
                words = tidy(spelt((last := waiting[-1]).typed))
                is_named = re.match("[^=]*:", words)
                is_tag = last.key == TAG or (is_named and (version < 4 or not is_rules(words)))
                if is_tag or last.key in SETTINGS or not ("=" in words or is_rules(words)):
                    break
                parts.append(words)
                waiting.pop()
            line = line._replace(text=", ".join(parts))
        yield line


def spelt_out(ruled: Line) -> Line:
    """The Rules line with "all 7s" as "all sevens". Before version 5 that meant one card, 7S."""
    typed = with_ranks_spelt_out(ruled.typed)
    return (typed != ruled.typed and read_line(ruled.number, typed, 5)) or ruled


def _check_free(line: Line, header: Header, ruled: Line | None) -> None:
    """Refuse a title, or a tag without quotes, that has the form of a rule or a line of a deal."""
    words = tidy(with_ranks_spelt_out(line.typed))
    name, *value = re.split(" ?[:=]", re.sub("[-_]", " ", words), maxsplit=1)
    if (value and name in (*PLACES, "DEAL", END)) or is_of_a_game(line, header.names):
        raise _out_of_place(line)
    fields = (*fields_of(CLASSIC), "scoring", "bonuses")
    if is_rules(words) or (value and name.lower().replace(" ", "_") in fields):
        # Earlier manuals let a title name the preset that is played.
        preset = "_".join(re.sub(r"\bCASS?INO\b", "", name).lower().split())
        played = ruled.text.lower().replace(" ", "_") if ruled else "classic"
        if value or header.version > 4 or not played.startswith(preset):
            raise _out_of_place(line._replace(key=OTHER))


def _out_of_place(line: Line) -> NotationError:
    """The error for a line of a game among the titles."""
    cause = "Rules belong in the Rules line, and deals and plays below it"
    if line.key in PLACES:
        cause = f"A {line.name} line belongs {PLACES[line.key]}"
    is_tag = read_entry(line.typed).text
    otherwise = "a tag, put its name in quotes" if is_tag else "a title, put '# ' before it"
    shown = quote(line.typed.strip())
    return line.error(f"{shown} is out of place. {cause}. If it is only {otherwise}.")


def is_of_a_game(line: Line, names: Names) -> bool:
    """Whether the line looks like part of a game, and not like a title.

    It does if all of it is a play, or if it is a keyword with the kind of value that it takes.
    """
    key, text = line.key, line.text
    if key == OTHER:
        if not (play := play_in(line, names, 0)):
            return False
        # A word such as "Jack" or "Ace of spades" trails nothing, and "txt" takes no ten.
        move = play.move
        if move.kind is Trail and not play.seats:
            return bool(re.search(rf"\b{CARD}\b", move.text))
        return len(move.card) == 2 or not move.text.isalpha() or bool(play.seats)
    if key == "RULES":
        return is_rules(with_ranks_spelt_out(text))
    if key in ("DEAL", END):
        found = re.fullmatch(DEAL_TITLE if key == "DEAL" else ENDING, text)
        return bool(found and any(found.groups()))
    if key not in PLACES or key == "COMMENT":
        return key == START or (key == "COMMENT" and ":" in line.typed)
    if key in ("TABLE", "DECK") and not re.search(CARD, text):
        return False  # "Table 3" is where they sat
    # All that a keyword's value is made of, as in "SEAT 1" or "3C 4D UNTIL PLAY 5".
    value = rf"{CARD}|[\W\d]|\b(?:SEAT|NOBODY|UNSEEN|AND|UNTIL PLAY)"
    return bool(text) and (not re.sub(value, "", text) or text in map(tidy, names))


def _tags(above: list[Line], free: list[Line], rules: Rules, version: int) -> dict[str, str]:
    """The tags from above and inside the record. Those inside win a clash, and count first."""
    outer, inner = (
        {tag[0]: tag[1] for line in lines if (tag := _read_tag(line, version))}
        for lines in (above, free)
    )
    tags = dict([*outer.items()][: max(0, MAX_TAGS - len(inner))]) | inner
    try:
        return tags | {PLAYERS: players_tag(tags[PLAYERS], rules.players)}
    except (KeyError, NotationError):
        return {name: text for name, text in tags.items() if name != PLAYERS}


def _read_tag(line: Line, version: int) -> tuple[str, str] | None:
    """The name and text of a line before the deals, or None if it is only a title."""
    name, text, is_quoted = read_entry(line.typed)
    if line.key == TAG:
        return name, text
    if version < 4:  # where any line could have a number, and any # started a remark
        name = "" if line.text.startswith("#") else re.sub(r"^[0-9]+[.)] [\W_]*", "", name)
    if name and (text or is_quoted) and line.key != "##":
        return PLAYERS if name.upper() == "PLAYERS" else name, text
    return None


def names_in(tags: Mapping[str, str]) -> Names:
    return tuple(tags[PLAYERS].split(BETWEEN_NAMES)) if PLAYERS in tags else ()


def players_tag(text: str, count: int) -> str:
    """A Players tag in its standard form, "North / South". Raises unless it has `count` names."""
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


def _read_seed(text: str) -> int:
    if not re.fullmatch(NUMBER, text):
        raise NotationError(f"The seed must be a whole number, not {quote(text)}.")
    return as_seed(int(text))


def _read_scores(text: str, rules: Rules) -> tuple[int, ...]:
    scores = read_numbers(text, rules.side_count)
    check_scores_not_won(rules, scores)
    return scores
