"""All that a record says before its first deal."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from ..._engine.setup import new_game
from ..._engine.shuffle import as_seed
from ..._model.cards import quote
from ..._model.errors import NotationError
from ..._model.presets import CLASSIC
from ..._model.rules import Rules
from ..._model.switches import Ties
from .. import MAX_TAGS, NUMBER
from .lines import HEADING, SETTINGS, START, TAG, Given, Line, tidy
from .rules_line import read_rules
from .tags import BETWEEN_NAMES, PLAYERS, players_tag, read_tag, refuse_if_meant_for_the_game
from .values import read_numbers


class Heading(NamedTuple):
    rules: Rules
    tags: dict[str, str]
    names: tuple[str, ...]  # of the seats, or none
    is_old: bool  # whether a release before 2.0 wrote the record, as far as that can be told
    seed: int | None = None
    dealer: int | None = None
    scores: list[int] | None = None
    carried: list[int] | None = None
    seat: int | None = None  # whose view it is

    def read_seat(self, text: str) -> int:
        if found := re.fullmatch("(?:SEAT ?)?([0-9]{1,9})", text):
            seats = [int(found[1])]
        else:
            seats = [seat for seat, name in enumerate(self.names) if tidy(name) == text]
        if len(seats) != 1 or seats[0] >= self.rules.players:
            raise NotationError(
                f"Expected a seat from 0 to {self.rules.players - 1}, or one player's name, "
                f"not {quote(text)}."
            )
        return seats[0]


def read_heading(above: list[Line], below: list[Line], *, may_be_old: bool = False) -> Heading:
    """From the lines on either side of the record's first."""
    rules = _read_rules(below)
    given = Given(line for line in below if line.key in _settings_of(rules))
    free = [*above, *(line for line in below if line.key not in given)]
    if len(free) > MAX_TAGS:
        raise free[MAX_TAGS].error(f"A record has at most {MAX_TAGS} tags and titles.")
    ruled = given.get("RULES")
    # Earlier releases wrote their tags above the Rules line, with few of the names in quotes.
    written = range(below[0].number, ruled.number) if ruled and may_be_old else range(0)
    tags = _read_tags(free, rules, ruled, written)
    names = tuple(tags[PLAYERS].split(BETWEEN_NAMES)) if PLAYERS in tags else ()
    heading = Heading(rules, tags, names, is_old=may_be_old and ruled is not None)
    return heading._replace(
        seed=given.read("SEED", _read_seed),
        dealer=given.read("DEALER", heading.read_seat),
        scores=given.read("SCORE", lambda text: _read_scores(text, rules)),
        carried=given.read("CARRIED", lambda text: read_numbers(text, 2)),
        seat=given.read("VIEW", heading.read_seat),
    )


def _read_tags(free: list[Line], rules: Rules, ruled: Line | None, old: range) -> dict[str, str]:
    """`old` has the numbers of the lines that an earlier release may have written."""
    tags: dict[str, str] = {}
    for line in free:
        name, text = read_tag(line) or (None, "")
        if name in tags:
            raise line.error(f"The tag {quote(name)} is given twice.")
        if name == PLAYERS:
            with line.blamed():
                tags[name] = players_tag(text, rules.players)
            continue
        if name is not None:
            tags[name] = text
        is_written = name and line.number in old and name.upper() not in ("RULE", "TARGET")
        if not (line.key == TAG or is_written):
            refuse_if_meant_for_the_game(line, rules, ruled.text if ruled else "")
        if not ruled and (name is not None or line.key != HEADING):
            raise line.error(
                "Titles and tags set no rules. Add a Rules line below 'Cassino record', "
                "such as 'Rules: classic' or 'Rules: royal, target=11'."
            )
    return tags


def legible_tags(lines: Iterator[Line]) -> dict[str, str]:
    """Passing over whatever `read_heading` would refuse."""
    lines = islice(lines, 2 * MAX_TAGS)
    above = [*takewhile(lambda line: line.key != START, lines)]
    below = [*takewhile(lambda line: line.key != "DEAL", lines)]
    head = above + below if below else takewhile(lambda line: line.key != "DEAL", above)
    rules = CLASSIC
    with suppress(NotationError):
        rules = _read_rules(below)
    tags = dict(filter(None, (read_tag(n) for n in head if n.key not in _settings_of(rules))))
    with suppress(KeyError, NotationError):
        tags[PLAYERS] = players_tag(tags[PLAYERS], rules.players)
    return tags


def _settings_of(rules: Rules) -> tuple[str, ...]:
    """Under other rules, "Carried" has been free for a tag."""
    return (*SETTINGS, "CARRIED") if rules.scoring.ties is Ties.CARRY else SETTINGS


def _read_rules(lines: list[Line]) -> Rules:
    ruled = (line for line in lines if line.key == "RULES")
    return next((n.read(lambda text: read_rules(text, needs_plus=False)) for n in ruled), CLASSIC)


def _read_seed(text: str) -> int:
    if not re.fullmatch(NUMBER, text):
        raise NotationError(f"The seed must be a whole number, not {quote(text)}.")
    return as_seed(int(text))


def _read_scores(text: str, rules: Rules) -> list[int]:
    scores = read_numbers(text, rules.side_count)
    new_game(rules, seed=0, scores=scores)  # refuses those that have won already
    return scores
