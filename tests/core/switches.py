"""The fields of `Rules` and `Scoring`, for tests that go over all of them."""

import enum

import attrs

import cassino
from cassino import (
    CLASSIC,
    PARTNERSHIP,
    Rules,
    Scoring,
)

# Every other field is taken to change the moves, so a new one is tested without being listed.
NOT_OF_PLAY = {"players", "draw", "target", "finish", "scoring", "pack", "hand_size", "table_size"}
FIELDS = {*attrs.fields_dict(Rules), *attrs.fields_dict(Scoring)} - {"scoring"}


def every_change():
    """For each declared field and each of its settings, rules before and after it is set."""
    base = PARTNERSHIP.replace(must_capture=cassino.MustCapture.ALL)
    yield "players", Rules(players=3), CLASSIC
    yield "players", Rules(players=4), CLASSIC
    yield "stealing", Rules(stealing=True), CLASSIC
    yield "values", Rules(values=cassino.CardValues.CHOICE), CLASSIC
    yield "bonuses", base, base.replace(bonuses=[cassino.Bonus("KH", 2)])
    yield "bonuses", base, base.replace(bonuses=[cassino.Bonus("7C 7D", 1, most=True)])
    for group in (base, base.scoring):
        for name, usual in attrs.asdict(group, recurse=False).items():
            if isinstance(usual, enum.Enum):
                others = [member for member in type(usual) if member is not usual]
            else:
                others = [not usual] if isinstance(usual, bool) else [7]
            for other in (
                others if name not in ("players", "scoring", "stealing", "bonuses") else ()
            ):
                if other is cassino.CardValues.CHOICE:
                    continue
                changed = group.replace(**{name: other})
                yield name, base, changed if group is base else base.replace(scoring=changed)
