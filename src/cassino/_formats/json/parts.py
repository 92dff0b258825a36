"""Reading the parts that states and views are made of, each checked as far as it can be alone."""

import enum
from typing import Any, TypeVar

import attrs

from ..._engine.sums import split
from ..._model.builds import TableBuild
from ..._model.cards import DECK
from ..._model.cardset import Mask, cards_in
from ..._model.errors import Reason
from ..._model.history import Deal, LinkedLog, Opening, Play, Scorecard
from ..._model.moves import KINDS, Build, Capture, Move, Trail
from ..._model.rules import Rules
from ..._model.scoring import Scoring
from ..._model.selection import Refusal, Selection
from ..._model.values import HIGH_ACE, HIGHEST_VALUE
from .fields import Field
from .writing import TYPE_NAMES, VERSION

SettingsT = TypeVar("SettingsT", Rules, Scoring)

_TAG = ("type", "version")
_KINDS = {TYPE_NAMES[kind]: kind for kind in KINDS}
_MOST_SEATS = 4


def check_version(data: Field) -> None:
    if (version := data["version"].number(1)) > VERSION:
        raise data["version"].error(
            f"This is version {version} of the format, and this release reads up to {VERSION}. "
            "Upgrade cassino."
        )


def read_settings(data: Field, kind: type[SettingsT]) -> SettingsT:
    """A field that is missing has its default: the data may be older than the field."""
    defaults: dict[str, Any] = attrs.asdict(kind(), recurse=False)
    data.refuse_other_members((*_TAG, *defaults))
    given = {
        name: _setting(data[name], defaults[name]) for name in defaults if name in data.members()
    }
    with data.blamed():
        return kind(**given)


def _setting(data: Field, default: object) -> Any:
    if isinstance(default, Scoring):
        return read_settings(data, Scoring)
    if isinstance(default, enum.Enum):
        return data.member_of(type(default))
    if isinstance(default, bool):
        return data.flag()
    return None if default is None and data.value is None else data.number(None)


def read_move(data: Field) -> Move:
    check_version(data)
    kind = _KINDS[data["type"].choice(_KINDS)]
    data.refuse_other_members((*_TAG, "card", "targets", *(["value"] if kind is Build else [])))
    card = data["card"].card()
    if kind is Capture:
        return Capture(card, data["targets"].cards())
    if kind is Build:
        return Build(card, data["targets"].cards(), data["value"].number(None))
    if "targets" in data.members() and data["targets"].cards():
        raise data["targets"].error("A trail has no targets.")
    return Trail(card)


def read_play(data: Field, players: int = _MOST_SEATS) -> Play:
    play = Play(data["seat"].number(0, players - 1), read_move(data["move"]), data["sweep"].flag())
    if play.sweep and not isinstance(play.move, Capture):
        raise data["sweep"].error("Only a capture can be a sweep.")
    return play


def read_build(data: Field, players: int = _MOST_SEATS) -> TableBuild:
    value = data["value"].number(1, HIGHEST_VALUE)
    groups = _disjoint(data["groups"], 1, len(DECK))
    for group in groups:
        if split(group, (), value, value == HIGH_ACE) != (group,):
            raise data["groups"].error(f"'{cards_in(group)}' does not add up to {value}.")
    build = TableBuild(value, data["owner"].number(0, players - 1), sum(groups), groups)
    if len(build.cards) < 2:
        raise data["groups"].error("A build has at least two cards.")
    data.confirm({"cards": list(map(str, build.cards)), "is_multiple": build.is_multiple})
    return build


def read_scorecard(data: Field) -> Scorecard:
    scorecard = Scorecard(*(data[name].number() for name in attrs.fields_dict(Scorecard)))
    data["total"].confirm(scorecard.total)
    return scorecard


def read_opening(data: Field, players: int, sides: int) -> Opening:
    sizes = data["hand_sizes"].entries(players, players)
    return Opening(
        dealer=data["dealer"].number(0, players - 1),
        to_move=data["to_move"].number(0, players - 1),
        scores=_tallies(data["scores"], sides),
        hand_sizes=tuple(size.number(0, len(DECK)) for size in sizes),
        stock_size=data["stock_size"].number(0, len(DECK)),
        loose=data["loose"].mask(),
        builds=tuple(read_build(build, players) for build in data["builds"].entries(0, len(DECK))),
        piles=_disjoint(data["piles"], sides, sides),
        sweeps=_tallies(data["sweeps"], sides),
        last_capturer=_seat_or_none(data["last_capturer"], players),
    )


def read_deal(data: Field) -> Deal:
    """A deal by itself has no rules to be replayed by, so only its form is checked."""
    players = len(data["opening"]["hand_sizes"].entries(2, _MOST_SEATS))
    piles = _disjoint(data["piles"], 2, players)
    sides = len(piles)
    log: LinkedLog = None
    for entry in data["log"].entries(1, len(DECK)):
        play = read_play(entry, players)
        log = log, play.seat, play.move, play.sweep
    return Deal(
        tuple(map(cards_in, piles)),
        _tallies(data["sweeps"], sides),
        cards_in(data["leftovers"].mask()),
        _seat_or_none(data["last_capturer"], players),
        tuple(map(read_scorecard, data["scorecards"].entries(sides, sides))),
        log,
        read_opening(data["opening"], players, sides),
    )


def read_selection(data: Field) -> Selection:
    card, targets = data["card"].card(), cards_in(data["targets"].mask())
    moves = tuple(map(read_move, data["moves"].entries(0, HIGHEST_VALUE + 1)))
    if any((move.card, move.targets) != (card, targets) for move in moves):
        raise data["moves"].error("Each move must have the selection's card and targets.")
    refusals: list[Refusal | None] = []
    for name, kind in _KINDS.items():
        why = data["why_not"][name]
        if any(isinstance(move, kind) for move in moves):
            why.confirm(None)
            refusals.append(None)
        else:
            refusals.append(Refusal(why["message"].text(), why["reason"].member_of(Reason)))
    return Selection(card, targets, moves, cards_in(data["addable"].mask()), tuple(refusals))


def _disjoint(data: Field, least: int, most: int) -> tuple[Mask, ...]:
    masks, so_far = tuple(entry.mask() for entry in data.entries(least, most)), 0
    for mask in masks:
        if mask & so_far:
            raise data.error(f"{min(cards_in(mask & so_far))} is named twice.")
        so_far |= mask
    return masks


def _tallies(data: Field, sides: int) -> tuple[int, ...]:
    return tuple(entry.number() for entry in data.entries(sides, sides))


def _seat_or_none(data: Field, players: int) -> int | None:
    return None if data.value is None else data.number(0, players - 1)
