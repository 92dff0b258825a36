"""Reading a table as `str` writes it: loose cards, and builds such as ``9[5H+4C|9D]@1``."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .._common import wrong_type
from .builds import TableBuild
from .cards import Card, CardLike, as_card, quote, read_cards
from .errors import NotationError

_BUILD = r"(?<![0-9])([0-9]{1,3})\s*\[([^][]*)\]\s*@\s*([0-9]{1,3})(?![0-9])"


class WrittenBuild(NamedTuple):
    """A build as it was written, which may not add up."""

    value: int
    groups: list[list[Card]]
    owner: int
    text: str


def read_table(
    table: CardLike | Iterable[CardLike | TableBuild],
) -> tuple[list[Card], list[WrittenBuild]]:
    parts = [table] if isinstance(table, (str, Card)) else table
    if isinstance(parts, bytes) or not isinstance(parts, Iterable):
        raise wrong_type("table", "text or an iterable of cards and builds", table)
    text = " ".join(str(p if isinstance(p, (str, TableBuild)) else as_card(p)) for p in parts)

    builds = []
    for found in re.finditer(_BUILD, text):
        groups = [read_cards(group.replace("+", " ")) for group in found[2].split("|")]
        builds.append(WrittenBuild(int(found[1]), groups, int(found[3]), found[0]))
    loose = re.sub(_BUILD, " ", text)
    if any(sign in loose for sign in "[]@|+"):
        raise NotationError(
            f"Cannot read a build in {quote(loose.strip())}. "
            "Write its value, groups and owner, such as 9[5H+4C|9D]@1."
        )
    return read_cards(loose), builds
