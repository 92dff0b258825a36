"""Finding the games of a text, without playing any."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from operator import itemgetter
from typing import final

import attrs

from ..._common import Immutable, instance, wrong_type
from ..._model.cards import plain
from ..._model.read_only import ReadOnlyMapping
from ..limits import LONGEST_RECORD
from .heading import legible_tags
from .lines import END, START, read_lines
from .reading import ENDING, read_game
from .record import Record


@final
@attrs.frozen(match_args=False)
class RecordText(Immutable):
    """One game of a text, not yet read, and perhaps damaged. Get one from :func:`scan_records`."""

    line: int
    """The number of its first line in the whole text, from 1."""
    text: str = attrs.field(repr=False)
    """Its lines, with any titles and remarks above it. A game that is too long is cut short."""
    _follows: bool = attrs.field(repr=False)  # another game

    @property
    def tags(self) -> Mapping[str, str]:
        """What :attr:`Record.tags` would be; for a damaged game, those that can be made out."""
        return ReadOnlyMapping(legible_tags(read_lines(self.text)))

    def read(self) -> Record:
        """Play the game through, as :func:`read_record` does.

        :returns: The game, with its tags and comments.
        :raises NotationError: If it is damaged. Lines count from the start of the whole text.
        """
        return read_game(self.text, self.line, self._follows)


def scan_records(source: str | Iterable[str]) -> Iterator[RecordText]:
    """Go through the games of a text of any size, without playing them.

    :param source: The text, or its lines, such as an open file.
    :returns: Each game's text, in order. A damaged game does not end the scan.

    >>> games = [write_record(new_game(), tags={"Event": name}) for name in ("Heat", "Final")]
    >>> [(game.line, game.tags["Event"]) for game in scan_records("".join(games))]
    [(1, 'Heat'), (13, 'Final')]
    """
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise wrong_type("the source", "text, or its lines such as an open file", source)
    return _games([source] if isinstance(source, str) else source)


def read_records(text: str | Iterable[str]) -> Iterator[Record]:
    """Read each game of a text, with its tags and comments.

    :param text: Any number of records, one after another, as :func:`scan_records` takes them.
    :returns: A record for each game, in order. Each is read when it is asked for.
    :raises NotationError: On reaching a game that cannot be read. Lines count from the start of
        the text.

    >>> games = [write_record(new_game(), tags={"Event": name}) for name in ("Heat", "Final")]
    >>> [record.tags["Event"] for record in read_records("".join(games))]
    ['Heat', 'Final']
    """
    return (read_game(game.text, game.line, game._follows) for game in scan_records(text))


def _games(source: Iterable[str]) -> Iterator[RecordText]:
    for earlier, (first, lines) in enumerate(groupby(_placed(source), itemgetter(0))):
        kept, size = [], 0
        for _, typed in lines:
            kept.append(typed)
            if (size := size + len(typed) + 1) > LONGEST_RECORD:
                break
        text = "\n".join([*kept, ""])
        if size > LONGEST_RECORD or any(read_lines(text)):
            yield RecordText(first, text, follows=earlier > 0)


def _placed(source: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line of a game, after the number of that game's first line."""
    first, started = 0, False
    pieces = (instance(piece, str, "a line").splitlines() or [""] for piece in source)
    for number, typed in enumerate(chain.from_iterable(pieces), 1):
        key, rest = _boundary(typed)
        if (started and key == START) or (not first and typed.strip()):
            first = number
        if first:
            yield first, typed
        started = started or key == START
        # A game that has lost its first line ends too, but "End of the season" is a title.
        if key == END and (started or (first < number and ENDING.fullmatch(rest))):
            first, started = 0, False


def _boundary(typed: str) -> tuple[str, str]:
    """The key and the text of a line that may start or end a game. Others are not worth reading."""
    words = plain(typed)
    for line in read_lines(typed) if "END" in words or "RECORD" in words else ():
        return line.key, line.text
    return "", ""
