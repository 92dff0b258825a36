"""Finding the games of a text, and reading one or all of them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby, takewhile
from operator import itemgetter

import attrs
from typing_extensions import final

from ..._common import Immutable, ReadOnlyMapping, instance, wrong_type
from ..._engine.shuffle import as_seed
from ..._engine.state import GameState
from ..._model.cards import CardSet, plain, quote
from ..._model.errors import NotationError
from .. import LONGEST_RECORD, MAX_DEALS, RECORD_VERSION
from .deals import Comments, read_deal, stops
from .header import DEAL_TITLE, ENDING, is_of_a_game, legible_tags, names_in, read_header
from .lexer import COUNT, CURLED, END, OTHER, START, Line, read_line, read_lines


def _tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    return ReadOnlyMapping(tags)


def _comments(comments: Mapping[tuple[int, int], str]) -> Mapping[tuple[int, int], str]:
    return ReadOnlyMapping(comments)


@final
@attrs.frozen(match_args=False, unsafe_hash=False)
class Record(Immutable):
    """A game with its tags and comments. Get one from :func:`read_records`.

    :func:`write_record` takes it, and writes the tags and comments too.

    >>> text = write_record(player_view(new_game(), 1), tags={"Date": "3 May"})
    >>> (record,) = read_records(text)
    >>> record.tags["Date"], record.seat
    ('3 May', 1)
    """

    state: GameState
    """The state after the last play. Cards that the text never names are made up."""
    tags: Mapping[str, str] = attrs.field(converter=_tags)
    """The text of each tag, by its name and in the record's order. It is read-only."""
    comments: Mapping[tuple[int, int], str] = attrs.field(converter=_comments)
    """The comments by ``(deal, play)``, both from 1. Play 0 is before the deal's first play. It is
    read-only."""
    seat: int | None = None
    """The seat whose view was written, or None if the record is not of a player's view."""

    @property
    def made_up(self) -> CardSet:
        """The :attr:`~GameState.made_up` of its state: the cards that the text does not place."""
        return self.state.made_up

    def __hash__(self) -> int:
        words = frozenset(self.tags.items()), frozenset(self.comments.items())
        return hash((self.state, words, self.seat))


@final
@attrs.frozen(match_args=False)
class RecordText(Immutable):
    """The text of one game, not yet played through. Get one from :func:`scan_records`.

    The game may be damaged: :meth:`read` tells.

    >>> (game,) = scan_records(write_record(new_game(), tags={"Event": "Cup"}))
    >>> game.line, game.tags["Event"], game.read().state
    (1, 'Cup', <GameState: deal 1, round 1 of 6, seat 0 to move>)
    """

    line: int
    """The number of its first line in the whole text, from 1."""
    text: str = attrs.field(repr=False)
    """Its lines, with any titles and remarks above it. A game that is too long is cut short."""

    @property
    def tags(self) -> Mapping[str, str]:
        """What :attr:`Record.tags` would be; for a damaged game, those that can be made out."""
        above, start = _start(lines := read_lines(self.text))
        below = [*takewhile(lambda line: not _opens_deal(line), lines if start else above)]
        version = int(start.text) if start else RECORD_VERSION
        return ReadOnlyMapping(legible_tags(above if start else [], version, below))

    def read(self, *, seed: int | None = None) -> Record:
        """Play the game through, checking every move.

        :param seed: If the text has no ``Seed`` line, this fixes the cards that it leaves open, and
            later deals.
        :returns: The game, with its tags and comments.
        :raises NotationError: If it is damaged. Lines count from the start of the whole text.
        """
        _refuse_long(self.text, self.line)
        above, start = _start(lines := read_lines(self.text, self.line))
        if not start:
            raise _no_start(above)
        (below, *deals), end = _sections(start, lines)
        header, tags = read_header(above, start, below)
        if header.seed is None and seed is not None:
            header = header._replace(chance=as_seed(seed))

        state, plays = None, 0
        comments: Comments = {}
        for deal in deals:
            state = read_deal(header, state, deal, plays, comments)
            if not (state.deal_over or deal is deals[-1]):
                raise deal[-1].error(f"{stops(state)}, but another deal follows.")
            plays += state._board.plays_made
        assert state is not None
        if (count := re.search("[0-9]+", end.text)) and int(count[0]) != plays:
            raise end.error(f"The record has {plays} plays, but End says {count[0]}.")
        joined = {play: "\n".join(parts) for play, parts in comments.items()}
        state = state._without_seed() if header.chance is None else state
        return Record(state, tags, joined, header.seat)


def read_record(text: str | Iterable[str]) -> GameState:
    """Read one game, checking every move, and give its last state.

    For the tags and comments too, or for several games, use :func:`read_records`, which gives a
    :class:`Record` for each.

    :param text: A record that :func:`write_record` wrote or a person typed; or its lines, such as
        an open file. Case, spacing and remarks after ``#`` do not matter.
    :returns: The state after the last play. It has its log and deals, and if the record has a
        seed, it deals the same cards next.
    :raises NotationError: If the record is unreadable, cut short, too long, of a newer version, or
        holds an illegal move or a second game. The error gives the line.

    >>> state = read_record('''
    ...     Cassino record 5
    ...     Rules: classic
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
        _refuse_long(text, 1)
    records = scan_records(text)
    if not (game := next(records, None)):
        raise NotationError("Line 1: The record is empty.", line=1)
    state = game.read().state
    if other := next(records, None):
        other.read()  # what only seems to be a game is refused for what it is
        cause = "The record has already ended. For several games, use read_records."
        raise NotationError(f"Line {other.line}: {cause}", line=other.line)
    return state


def read_records(text: str | Iterable[str]) -> Iterator[Record]:
    """Read each game of a text, and give a :class:`Record` with its state, tags and comments.

    For only the state of a single game, use :func:`read_record`.

    :param text: Any number of records, one after another; or their lines, such as an open file.
    :returns: A record for each game, in order. Each is read when it is asked for.
    :raises NotationError: On reaching a game that cannot be read. Lines count from the start of
        the text.

    >>> games = [write_record(new_game(), tags={"Event": name}) for name in ("Heat", "Final")]
    >>> [record.tags["Event"] for record in read_records("".join(games))]
    ['Heat', 'Final']
    """
    return (game.read() for game in scan_records(text))


def scan_records(source: str | Iterable[str]) -> Iterator[RecordText]:
    """Go through the games of a text of any size, without playing them.

    :param source: The text, or its lines, such as an open file.
    :returns: Each game's text, in order. A damaged game does not end the scan.

    >>> games = [write_record(new_game(), tags={"Event": name}) for name in ("Heat", "Final")]
    >>> [(game.line, game.tags["Event"]) for game in scan_records("".join(games))]
    [(1, 'Heat'), (14, 'Final')]
    """
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise wrong_type("the source", "text, or its lines such as an open file", source)
    return _games([source] if isinstance(source, str) else source)


def _games(source: Iterable[str]) -> Iterator[RecordText]:
    """Cut the text into games, and pass over the prose between them.

    If there is no game at all, yield the first stretch of prose, so that reading it gives an error.
    """
    last = prose = None
    for first, lines in groupby(_lines_by_game(source), itemgetter(0)):
        kept, size = [], 0
        for _, typed in lines:
            kept.append(typed)
            if (size := size + len(typed) + 1) > LONGEST_RECORD:
                break
        game = RecordText(first, "\n".join([*kept, ""]))
        above, start = _start(read_lines(game.text, first))
        names = names_in(last.tags) if last and above and not start else ()
        if start or size > LONGEST_RECORD or any(is_of_a_game(line, names) for line in above):
            yield (last := game)
        elif above:
            prose = prose or game
    if prose and not last:
        yield prose


def _lines_by_game(source: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield a pair for each line: the number of its game's first line, and its own text."""
    first = version = 0
    pieces = (instance(piece, str, "a line").splitlines() or [""] for piece in source)
    for number, typed in enumerate(chain.from_iterable(pieces), 1):
        words = plain(typed)  # only a line that may start or end a game is worth reading
        line = read_line(number, typed, version) if "END" in words or "RECORD" in words else None
        if line and version and re.fullmatch(rf'[^"{CURLED}]*["{CURLED}]\s*', typed):
            line = None  # the last row of a tag or a comment that e-mail broke
        if line and line.key == START:
            first, version = number if version else first, int(line.text)
        if first or typed.strip():
            yield (first := first or number), typed
        # A game that has lost its first line ends too, but "End of the season" is a title.
        if line and (version or first < number) and _is_end(line):
            first = version = 0


def _is_end(line: Line) -> bool:
    return line.key == END and bool(re.fullmatch(ENDING, line.text))


def _opens_deal(line: Line) -> bool:
    """Whether the line is meant to start a deal, as "Deal 1 of 4" is and "Deal me in" is not."""
    if line.key == OTHER:
        return line.text.startswith("DEAL") and bool(re.fullmatch(f"DEAL {COUNT}:", line.text))
    return line.key == "DEAL" and bool(re.match(rf"{DEAL_TITLE}$|\W*[0-9]", line.text))


def _refuse_long(text: str, first: int) -> None:
    if len(text) > LONGEST_RECORD:
        message = f"Line {first}: A record has at most {LONGEST_RECORD:,} characters."
        raise NotationError(message, line=first)


def _start(lines: Iterator[Line]) -> tuple[list[Line], Line | None]:
    """Read up to the line 'Cassino record'. Return the lines above it, and it or else None."""
    above: list[Line] = []
    for line in lines:
        if line.key == START:
            return above, line
        above.append(line)
    return above, None


def _no_start(lines: list[Line]) -> NotationError:
    culprits = (n for n in lines if "RECORD" in plain(n.typed) or is_of_a_game(n, ()))
    return next(culprits, lines[0]).error(
        f"A record starts with the line 'Cassino record {RECORD_VERSION}', and no line of the game "
        "comes after its 'End'. Put '# ' before a remark."
    )


def _sections(start: Line, lines: Iterator[Line]) -> tuple[list[list[Line]], Line]:
    """Split a record into lists of lines, the header's and then each deal's; and its End line."""
    if (version := int(start.text)) > RECORD_VERSION:
        raise start.error(
            f"This record is of version {version}, and this release reads up to "
            f"{RECORD_VERSION}. Upgrade cassino."
        )
    sections: list[list[Line]] = [[]]
    last, rest = start, [*lines]
    if headings := [line for line in rest if line.key == "##"]:
        _refuse_hidden(headings, rest := [line for line in rest if line.key != "##"], version)
    for line in rest:
        if _is_end(line) and len(sections) > 1:
            return sections, line
        if _is_end(line):
            stray = next((n for n in sections[0] if n.key in ("DEAL", "DECK", "TABLE")), line)
            raise stray.error("The record has no line 'Deal 1', which comes before a deal's cards.")
        if line.key == END and len(sections) > 1:
            raise line.error(
                "Expected only 'End' or 'End: 96 plays'. Is a line break missing after it?"
            )
        if _opens_deal(line) or (line.key == "DEAL" and len(sections) > 1):
            if len(sections) > MAX_DEALS:
                raise line.error(f"A record has at most {MAX_DEALS} deals.")
            sections.append([])
        sections[-1].append(last := line)
    doubt = "Is a line break missing?" if last.text.startswith("END") else "Was it cut short?"
    raise last.error(f"The record stops without its last line, 'End'. {doubt}")


def _refuse_hidden(headings: list[Line], lines: list[Line], version: int) -> None:
    """Refuse a heading such as "## Rules: royal", if it would be lost as a remark.

    It is not lost if one of the lines says it too, as "Deal 1 from seed" says "## Deal 1".
    """
    said = {(n.key, text) for n in lines for text in ("", re.split("[ ,]", n.text)[0], n.text)}
    for line in headings:
        hidden = read_line(line.number, line.typed.lstrip("# \t"), version)
        if not hidden or (hidden.key, hidden.text) in said:
            continue
        is_needed = hidden.key == "RULES" or (version > 4 and hidden.key not in (OTHER, "COMMENT"))
        if _is_end(hidden) or _opens_deal(hidden) or (is_needed and is_of_a_game(hidden, ())):
            raise line.error(
                f"{quote(line.typed.strip())} would be lost, since a # starts a remark. "
                "Delete the ##, or write a single # if it is only a remark."
            )
