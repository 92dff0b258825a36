"""Named games. Each is only a `Rules`: no code asks which one it is running."""

from collections.abc import Mapping

from .._common import ReadOnlyMapping
from .points import Scoring
from .rules import Rules
from .switches import FaceCapture, Finish, MustCapture, Pack, Ties
from .values import CardValues

CLASSIC: Rules = Rules()
"""Two players, to 21, with builds and sweeps. Faces have no value."""

ROYAL: Rules = Rules(values=CardValues.ROYAL)
"""Faces count 11, 12 and 13, and aces 1 or 14."""

DRAW: Rules = Rules(draw=True)
"""Each play is followed by a draw from the stock."""

SIMPLE: Rules = Rules(building=False, faces=FaceCapture.ALL)
"""No builds, and a face takes all of its rank."""

PARTNERSHIP: Rules = Rules(players=4, partnerships=True)
"""Four players, two against two."""

SPADE: Rules = Rules(target=61, scoring=Scoring(most_spades=0, each_spade=1, jack_of_spades=1))
"""Every spade scores, and the game is to 61."""

SWEDISH: Rules = Rules(
    values=CardValues.ROYAL,
    building=False,
    target=16,
    scoring=Scoring(most_cards=1, most_spades=2, last_capture=1),
)
"""Royal values without builds, a point for the last capture, and a game to 16."""

FINNISH: Rules = Rules(
    values=CardValues.NORDIC,
    building=False,
    target=16,
    scoring=Scoring(
        most_cards=1, most_spades=2, sweeps_cancel=True, last_round_sweeps=False, sweeps_until=10
    ),
)
"""Nordic values without builds, sweeps that cancel, and a game to 16."""

LAISTO: Rules = FINNISH.replace(must_capture=MustCapture.ALL, finish=Finish.LOWEST)
"""The Finnish game turned round: a card takes all that it can, and the lowest score wins."""

NORWEGIAN: Rules = Rules(
    values=CardValues.NORDIC, target=16, scoring=Scoring(most_cards=1, last_capture=1)
)
"""Nordic values with builds, a point for the last capture, and a game to 16."""

DANISH: Rules = Rules(
    values=CardValues.NORDIC,
    five_clears=True,
    one_build=True,
    scoring=Scoring(most_cards=1, most_spades=2, last_capture=1, sweeps_cancel=True),
)
"""Nordic values, one build each, and a five of spades that clears the table."""

DOMINICAN: Rules = Rules(
    values=CardValues.ROYAL,
    must_capture=MustCapture.EQUAL,
    raise_own_build=False,
    finish=Finish.EXACT,
    scoring=Scoring(sweeps_cancel=True),
)
"""Royal values, with :attr:`MustCapture.EQUAL` and :attr:`Finish.EXACT`."""

SOUTH_AFRICAN: Rules = Rules(
    pack=Pack.FORTY,
    hand_size=10,
    table_size=0,
    stealing=True,
    one_build=True,
    merge_equal_builds=True,
    raise_own_build=False,
    raise_partner_build=False,
    add_to_opponent=False,
    add_for_partner=True,
    owner_may_trail_last_round=True,
    target=1,
    scoring=Scoring(most_cards=2, most_spades=2, sweep=0, ties=Ties.SPLIT),
)
"""One deal of forty cards in hands of ten, with stealing from the other side's pile."""


PRESETS: Mapping[str, Rules] = ReadOnlyMapping(
    {
        "classic": CLASSIC,
        "royal": ROYAL,
        "draw": DRAW,
        "simple": SIMPLE,
        "partnership": PARTNERSHIP,
        "spade": SPADE,
        "swedish": SWEDISH,
        "finnish": FINNISH,
        "laisto": LAISTO,
        "norwegian": NORWEGIAN,
        "danish": DANISH,
        "dominican": DOMINICAN,
        "south_african": SOUTH_AFRICAN,
    }
)
"""The presets by their names in lower case, as a read-only mapping."""
