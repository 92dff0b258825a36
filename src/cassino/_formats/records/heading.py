"""All that a record says before its first deal."""

import re
from typing import NamedTuple

from ..._engine.shuffling import as_seed
from ..._engine.starting import new_game
from ..._model.cards import DECK, quote
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC
from ..._model.rules import Rules
from ..limits import MOST_TAGS, NUMBER
from .lines import Line
from .rules import read_rules
from .tags import BETWEEN_NAMES, PLAYERS, SETTINGS, read_tag
from .values import read_numbers, read_seat


class Heading(NamedTuple):
    rules: Rules
    tags: dict[str, str]
    names: list[str]  # of the seats, or none
    seed: int | None = None
    dealer: int | None = None
    scores: list[int] | None = None
    seat: int | None = None  # whose view it is


def read_heading(above: list[Line], below: list[Line]) -> Heading:
    """From the lines on either side of the record's first."""
    for line in above:
        if line.key in (*SETTINGS, "DEAL") and re.search("[0-9:]", line.typed.partition("#")[0]):
            raise line.error(f"A {line.key.capitalize()} line belongs below 'Cassino record'.")
    settings = by_key([line for line in below if line.key in SETTINGS])
    rules = CLASSIC
    if given := settings.pop("RULES", None):
        with given.blamed():
            rules = read_rules(given.text)
    tags = _read_tags([*above, *(line for line in below if line.key not in SETTINGS)], rules)
    heading = Heading(rules, tags, tags[PLAYERS].split(BETWEEN_NAMES) if PLAYERS in tags else [])
    for line in settings.values():
        with line.blamed():
            heading = _with_setting(heading, line)
    return heading


def by_key(lines: list[Line]) -> dict[str, Line]:
    """Lines of which there may be one each."""
    found: dict[str, Line] = {}
    for line in lines:
        if (first := found.setdefault(line.key, line)) is not line:
            raise line.error(
                f"Only one {line.key.capitalize()} line may come here: see line {first.number}."
            )
    return found


def _read_tags(lines: list[Line], rules: Rules) -> dict[str, str]:
    if len(lines) > MOST_TAGS:
        raise lines[MOST_TAGS].error(f"A record has at most {MOST_TAGS} tags and titles.")
    tags: dict[str, str] = {}
    for line in lines:
        with line.blamed():
            if tag := read_tag(line, rules):
                if tag[0] in tags:
                    raise NotationError(f"The tag {quote(tag[0])} is given twice.")
                tags[tag[0]] = tag[1]
    return tags


def _with_setting(heading: Heading, line: Line) -> Heading:
    rules = heading.rules
    if line.key == "SEED":
        if not re.fullmatch(NUMBER, line.text):
            raise NotationError(f"The seed must be a whole number, not {quote(line.text)}.")
        return heading._replace(seed=as_seed(int(line.text)))
    if line.key == "SCORE":
        scores = read_numbers(line.text, rules.side_count)
        new_game(rules, deck=DECK, scores=scores)  # refuses those that have won already
        return heading._replace(scores=scores)
    seat = read_seat(line.text, rules.players, heading.names)
    return heading._replace(dealer=seat) if line.key == "DEALER" else heading._replace(seat=seat)
