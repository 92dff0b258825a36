"""All that a record says before its first deal."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from ..._engine.chance.shuffle import as_seed
from ..._engine.setup.deals import new_game
from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.options import Ties
from ..._model.presets import CLASSIC
from ..._model.rules import Rules
from ..limits import MOST_TAGS, NUMBER
from .lines import HEADING, SETTINGS, START, Line, by_key
from .rules import parse_rules
from .tags import BETWEEN_NAMES, PLAYERS, doubt_about, players_tag, read_tag
from .values import bare_name, read_numbers


class Heading(NamedTuple):
    rules: Rules
    tags: dict[str, str]
    names: list[str]  # of the seats, or none
    seed: int | None = None
    dealer: int | None = None
    scores: list[int] | None = None
    carried: list[int] | None = None
    seat: int | None = None  # whose view it is

    def read_seat(self, text: str) -> int:
        if found := re.fullmatch("(?:SEAT ?)?([0-9]{1,9})", text):
            seats = [int(found[1])]
        else:
            seats = [seat for seat, name in enumerate(self.names) if bare_name(name) == text]
        if len(seats) != 1 or seats[0] >= self.rules.players:
            raise NotationError(
                f"Expected a seat from 0 to {self.rules.players - 1}, or one player's name, "
                f"not {quote(text)}."
            )
        return seats[0]


def settings_of(rules: Rules) -> tuple[str, ...]:
    """Under other rules, "Carried" is free for a tag."""
    return (*SETTINGS, "CARRIED") if rules.scoring.ties is Ties.CARRY else SETTINGS


def read_heading(above: list[Line], below: list[Line]) -> tuple[Heading, list[str]]:
    """From the lines on either side of the record's first; with what may have been misread."""
    for line in above:
        if line.key in (*SETTINGS, "DEAL") and re.search("[0-9:]", line.typed.partition("#")[0]):
            raise line.error(f"A {line.name} line belongs below 'Cassino record'.")
    rules = _read_rules(below)
    settings = by_key([line for line in below if line.key in settings_of(rules)])
    free = [*above, *(line for line in below if line.key not in settings)]
    if len(free) > MOST_TAGS:
        raise free[MOST_TAGS].error(f"A record has at most {MOST_TAGS} tags and titles.")

    tags, doubts, unheeded = dict[str, str](), [], None
    for line in free:
        with line.blamed():
            if doubt := doubt_about(line, rules):
                doubts.append(f"Line {line.number}: {doubt}")
            name, text = read_tag(line) or (None, "")
            if name in tags:
                raise NotationError(f"The tag {quote(name)} is given twice.")
            if name is not None:
                tags[name] = players_tag(text, rules.players) if name == PLAYERS else text
        if name != PLAYERS and (name is not None or line.key != HEADING):
            unheeded = unheeded or line
    names = tags[PLAYERS].split(BETWEEN_NAMES) if PLAYERS in tags else []
    heading = Heading(rules, tags, names)
    ruled = settings.pop("RULES", None)
    for line in settings.values():
        with line.blamed():
            heading = _with_setting(heading, line)
    if unheeded and not ruled:
        leader = 0 if heading.dealer is None else (heading.dealer + 1) % rules.players
        doubts.append(
            f"Line {unheeded.number}: Titles and tags set no rules, so this game is read as "
            f"classic Cassino to {rules.target}, with seat {leader} playing first. "
            "If that is right, add the line 'Rules: classic'."
        )
    return heading, doubts


def legible_tags(lines: Iterator[Line]) -> dict[str, str]:
    """Passing over whatever `read_heading` would refuse."""
    lines = islice(lines, 2 * MOST_TAGS)
    above = [*takewhile(lambda line: line.key != START, lines)]
    below = [*takewhile(lambda line: line.key != "DEAL", lines)]
    head = above + below if below else takewhile(lambda line: line.key != "DEAL", above)
    rules = CLASSIC
    with suppress(NotationError):
        rules = _read_rules(below)
    tags = dict(filter(None, (read_tag(n) for n in head if n.key not in settings_of(rules))))
    with suppress(KeyError, NotationError):
        tags[PLAYERS] = players_tag(tags[PLAYERS], rules.players)
    return tags


def _read_rules(lines: list[Line]) -> Rules:
    return next((line.read(parse_rules) for line in lines if line.key == "RULES"), CLASSIC)


def _with_setting(heading: Heading, line: Line) -> Heading:
    rules = heading.rules
    if line.key == "SEED":
        if not re.fullmatch(NUMBER, line.text):
            raise NotationError(f"The seed must be a whole number, not {quote(line.text)}.")
        return heading._replace(seed=as_seed(int(line.text)))
    if line.key == "CARRIED":
        return heading._replace(carried=read_numbers(line.text, 2))
    if line.key == "SCORE":
        scores = read_numbers(line.text, rules.side_count)
        new_game(rules, seed=0, scores=scores)  # refuses those that have won already
        return heading._replace(scores=scores)
    seat = heading.read_seat(line.text)
    return heading._replace(dealer=seat) if line.key == "DEALER" else heading._replace(seat=seat)
