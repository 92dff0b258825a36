"""Loading rules, moves and the other parts of a game, each checked as far as it can be alone."""

import enum
from typing import TypeVar

import attrs

from ..._engine.selection import Refusal, Selection
from ..._model.builds import TableBuild, in_order
from ..._model.cards import DECK, Mask, cards_in
from ..._model.history import Carried, Deal, Opening, OrderedPiles, Play, Scorecard
from ..._model.moves import KINDS, Build, Capture, Move, Trail, build_of, capture_of
from ..._model.points import MAX_BONUSES, Bonus, Scoring
from ..._model.refusals import Reason
from ..._model.rules import MAX_SEATS, Rules
from ..._model.switches import evolve
from ..._model.values import HIGHEST_VALUE
from ..._sums.splitting import split
from .fields import TAG, VERSION, Field
from .saving import TYPE_NAMES

SettingsT = TypeVar("SettingsT", Rules, Scoring)

_KINDS = {TYPE_NAMES[kind]: kind for kind in KINDS}
_OF_A_MOVE = (*TAG, "card", "targets")


def check_version(data: Field) -> None:
    if (version := data["version"].number(1)) > VERSION:
        raise data["version"].error(
            f"This is version {version} of the format, and this release reads up to {VERSION}. "
            "Upgrade cassino."
        )


def read_settings(data: Field, kind: type[SettingsT]) -> SettingsT:
    """Rules or a scoring. A missing field has its default, as the data may be older than it."""
    defaults: dict[str, object] = {field.name: field.default for field in attrs.fields(kind)}
    data.refuse_other_members((*TAG, *defaults))
    given = {
        name: _setting(data[name], defaults[name]) for name in defaults if name in data.members()
    }
    with data.blamed():
        return evolve(kind(), given)


def _setting(data: Field, default: object) -> object:
    """The value of one field of the rules, whose type is that of its default."""
    if isinstance(default, Scoring):
        return read_settings(data, Scoring)
    if isinstance(default, enum.Enum):
        return data.member_of(type(default))
    if isinstance(default, bool):
        return data.flag()
    if isinstance(default, tuple):
        return [*map(_bonus, data.entries(0, MAX_BONUSES))]
    return None if default is None and data.value is None else data.number(None)


def _bonus(data: Field) -> Bonus:
    data.refuse_other_members(attrs.fields_dict(Bonus))
    cards, points = data["cards"].cards(), data["points"].number(None)
    most = "most" in data.members() and data["most"].flag()
    with data.blamed():
        return Bonus(cards, points, most=most)


def read_move(data: Field) -> Move:
    check_version(data)
    kind = _KINDS[data["type"].choice(_KINDS)]
    data.refuse_other_members((*_OF_A_MOVE, "value") if kind is Build else _OF_A_MOVE)
    card = data["card"].card()
    if kind is Capture:
        return capture_of(card, data["targets"].mask())
    if kind is Build:
        return build_of(card, data["targets"].mask(), data["value"].number(None))
    if "targets" in data.members() and data["targets"].cards():
        raise data["targets"].error("A trail has no targets.")
    return Trail(card)


def read_play(data: Field, players: int = MAX_SEATS) -> Play:
    groups, old, new, stolen = map(data.optional, ("groups", "old_builds", "new_build", "stolen"))
    play = Play(
        seat=data["seat"].number(0, players - 1),
        move=read_move(data["move"]),
        sweep=data["sweep"].flag(),
        groups=_disjoint(groups, 0, len(DECK)) if groups else (),
        old_builds=_builds(old, players) if old else (),
        new_build=read_build(new, players) if new else None,
        stolen=cards_in(stolen.mask() if stolen else 0),
    )
    if not play.stolen <= play.move.targets:
        raise data["stolen"].error("Stolen cards are among the move's targets.")
    if play.sweep and not isinstance(play.move, Capture):
        raise data["sweep"].error("Only a capture can be a sweep.")
    return play


def read_build(data: Field, players: int = MAX_SEATS) -> TableBuild:
    value = data["value"].number(1, HIGHEST_VALUE)
    groups = _disjoint(data["groups"], 1, len(DECK))
    for group in groups:
        if split(group, (), value, high_aces=True) != (group,):  # its rules are not known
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
        scores=_numbers(data["scores"], sides),
        hand_sizes=tuple(size.number(0, len(DECK)) for size in sizes),
        stock_size=data["stock_size"].number(0, len(DECK)),
        loose=data["loose"].mask(),
        builds=_builds(data["builds"], players),
        piles=_disjoint(data["piles"], sides, sides),
        sweeps=_numbers(data["sweeps"], sides),
        last_capturer=_seat_or_none(data["last_capturer"], players),
        rest_unseen=data["rest_unseen"].flag(),
        rest_made_up="rest_made_up" in data.members() and data["rest_made_up"].flag(),
        carried=_carried(data["carried"]),
        ordered_piles=_ordered_piles(data, sides),
    )


def _carried(data: Field) -> Carried:
    cards, spades = _numbers(data, 2)
    return cards, spades


def _ordered_piles(opening: Field, sides: int) -> OrderedPiles:
    if (data := opening.optional("ordered_piles")) is None:
        return ()
    piles = tuple(tuple(pile.cards()) for pile in data.entries(sides, sides))
    opening["piles"].confirm([list(map(str, pile)) for pile in piles])
    return piles


def read_deal(data: Field) -> Deal:
    """A finished deal by itself. It has no rules to be replayed by, so only its form is checked."""
    players = len(data["opening"]["hand_sizes"].entries(2, MAX_SEATS))
    piles = _disjoint(data["piles"], 2, players)
    sides = len(piles)
    return Deal(
        piles=tuple(map(cards_in, piles)),
        sweeps=_numbers(data["sweeps"], sides),
        leftovers=cards_in(data["leftovers"].mask()),
        last_capturer=_seat_or_none(data["last_capturer"], players),
        scorecards=tuple(map(read_scorecard, data["scorecards"].entries(sides, sides))),
        log=tuple(read_play(entry, players) for entry in data["log"].entries(1, len(DECK))),
        opening=read_opening(data["opening"], players, sides),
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
            refusals.append(_refusal(why))
    return Selection(card, targets, moves, cards_in(data["addable"].mask()), tuple(refusals))


def _refusal(data: Field) -> Refusal:
    cards, value = data.optional("cards"), data.optional("value")
    return Refusal(
        message=data["message"].text(),
        reason=data["reason"].member_of(Reason),
        cards=cards_in(cards.mask() if cards else 0),
        value=value.number(None) if value else None,
    )


def _builds(data: Field, players: int) -> tuple[TableBuild, ...]:
    return in_order([read_build(build, players) for build in data.entries(0, len(DECK))])


def _disjoint(data: Field, least: int, most: int) -> tuple[Mask, ...]:
    """A list of sets of cards, no two of which share a card."""
    masks, so_far = tuple(entry.mask() for entry in data.entries(least, most)), 0
    for mask in masks:
        if mask & so_far:
            raise data.error(f"{min(cards_in(mask & so_far))} is named twice.")
        so_far |= mask
    return masks


def _numbers(data: Field, sides: int) -> tuple[int, ...]:
    return tuple(entry.number() for entry in data.entries(sides, sides))


def _seat_or_none(data: Field, players: int) -> int | None:
    return None if data.value is None else data.number(0, players - 1)
