"""Finding the games of a text, and reading one or all of them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from operator import itemgetter

import attrs
from typing_extensions import final

from ..._common import Immutable, ReadOnlyMapping, instance, wrong_type
from ..._engine.state import GameState
from ..._model.cards import plain
from ..._model.errors import NotationError
from .. import LONGEST_RECORD
from .heading import legible_tags
from .lines import END, START, read_lines
from .reading import ENDING, read_game, refuse_long
from .record import Record
from .tags import is_of_a_game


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
    return (game.read() for game in scan_records(text))


def read_record(text: str | Iterable[str]) -> GameState:
    """Read a game that :func:`write_record` wrote or a person typed, checking every move.

    :param text: The record, or its lines, such as an open file. Case, spacing and remarks after
        ``#`` do not matter.
    :returns: The state after the last play. It has its log and deals, and if the record has a
        seed, it deals the same cards next.
    :raises NotationError: If the record is unreadable, cut short, too long, of a newer version, or
        holds an illegal move or a second game. The error gives the line.

    >>> state = read_record('''
    ...     Cassino record 4
    ...     Deal 1
    ...     Table: 4♣ 9♦ K♠ 2♥
    ...     5h + 4c = 9
    ...     kd takes ks
    ...     Hands: 9h 3c 10d / ?
    ...     End
    ... ''')
    >>> state.builds, state.hands[0]
    ((<TableBuild 9[5H+4C]@0>,), CardSet('3C 9H TD'))
    """
    if isinstance(text, str):
        refuse_long(text, 1)
    records = scan_records(text)
    if not (game := next(records, None)):
        raise NotationError("Line 1: The record is empty.", line=1)
    state = game.read().state
    if other := next(records, None):
        other.read()  # what only seems to be a game is refused for what it is
        cause = "The record has already ended. For several games, use read_records."
        raise NotationError(f"Line {other.line}: {cause}", line=other.line)
    return state


def _games(source: Iterable[str]) -> Iterator[RecordText]:
    for earlier, (first, lines) in enumerate(groupby(_placed(source), itemgetter(0))):
        kept, size = [], 0
        for _, typed in lines:
            kept.append(typed)
            if (size := size + len(typed) + 1) > LONGEST_RECORD:
                break
        text = "\n".join([*kept, ""])
        # After a game, text without any line of a game is a closing line or a signature.
        if size > LONGEST_RECORD or any(not earlier or is_of_a_game(n) for n in read_lines(text)):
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
        if key == END and (started or first < number) and ENDING.fullmatch(rest):
            first, started = 0, False


def _boundary(typed: str) -> tuple[str, str]:
    """The key and the text of a line that may start or end a game. Others are not worth reading."""
    words = plain(typed)
    for line in read_lines(typed) if "END" in words or "RECORD" in words else ():
        return line.key, line.text
    return "", ""
