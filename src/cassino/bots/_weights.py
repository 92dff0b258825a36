"""The weights of the static evaluation and of the value function.

A feature that is not measured in points or worth is multiplied by `CardWorth.unit`.
"""

from typing import NamedTuple

USUAL_HAND = 4  # the size of hand for which the weights and the limits on work were found


class PlayWeights(NamedTuple):
    """The weight of each feature of a play in the static evaluation."""

    taken: float = 0  # the worth of the table cards captured
    banked: float = 0  # the worth of the card that captures
    sweep: float = 0
    # The card that is played: its points, its value as a share of the highest, being a face,
    # each hidden card that it could have paired, and keeping another like it.
    card_points: float = 0
    card_height: float = 0
    card_face: float = 0
    card_pairs: float = 0
    card_twin: float = 0
    # The loose cards left: their points, each that can be part of a sum, and each face.
    left_points: float = 0
    left_numbers: float = 0
    left_faces: float = 0
    # What the opponents can take of them: the best capture, the chance of any, that chance times
    # the worth of the cards, and the chance of a sweep.
    exposed: float = 0
    exposed_at_all: float = 0
    exposed_worth: float = 0
    exposed_to_sweep: float = 0
    next_capture: float = 0  # the best capture that the kept cards could make next
    other_captures: float = 0
    their_build: float = 0
    # A build of one's own side: its worth, that times the risks of capture and of a raise,
    # having one at all, and the worth of the card that will take it.
    own_build: float = 0
    build_stolen: float = 0
    build_raised: float = 0
    any_build: float = 0
    build_taker: float = 0


class ValueWeights(NamedTuple):
    """Weights for what the next round's leader can expect to gain on the dealer in this deal.

    Those that are *late* are divided by the number of rounds to come.
    """

    points: float = 0
    points_by_capture: float = 0  # times what a fresh hand can take from the table
    points_late: float = 0
    points_late_by_points: float = 0  # times the points that are still to be won
    points_late_by_loose: float = 0
    cards: float = 0
    cards_by_capture: float = 0
    cards_by_loose: float = 0
    cards_late: float = 0
    # How far a lead in cards, or spades, may yet swing: this times the root of the number to come.
    cards_swing: float = 1.7
    spades_swing: float = 1.3


# Standard's weights, tuned by self-play. The key is 1 where points are good, and -1 where bad.
STANDARD_WEIGHTS = {
    1: PlayWeights(
        taken=1.0,
        banked=1.0,
        sweep=0.73,
        card_points=-0.25,
        card_height=-0.36,
        card_face=-0.19,
        left_points=-1.0,
        left_numbers=-0.11,
        exposed_to_sweep=-1.5,
        next_capture=0.45,
        their_build=-0.82,
        own_build=0.8,
        build_stolen=-1.56,
        build_raised=-0.24,
        any_build=0.13,
        build_taker=0.82,
    ),
    -1: PlayWeights(
        taken=-1.0,
        banked=-1.0,
        sweep=-1.0,
        card_points=0.4,
        card_height=0.6,
        next_capture=-0.3,
        other_captures=-0.3,
        their_build=0.8,
        own_build=-1.0,
        build_taker=-1.0,
    ),
}


# `benchmarks/fit.py` writes the rest of this file.

# Master's model of likely play: each weight with one, two, three and four cards in hand.
_LIKELY_PLAY = {
    1: {
        "taken": (3.99, 7.73, 4.51, 4.81),
        "banked": (5.96, 8.07, 4.29, 4.59),
        "sweep": (0.3, 4.04, 8.47, 6.5),
        "card_points": (-1.0, 0.7, 0.15, -0.34),
        "card_height": (-1.44, -8.09, -6.13, -3.88),
        "card_face": (-0.76, -2.48, -1.68, -0.99),
        "card_pairs": (0.0, -1.0, -0.76, -0.56),
        "card_twin": (0.0, 0.0, 1.56, 1.26),
        "left_points": (-0.01, -1.5, 1.16, 2.48),
        "left_numbers": (-2.9, -3.15, -2.02, -0.93),
        "left_faces": (-2.06, -1.38, -0.93, -0.27),
        "exposed": (-3.98, -8.82, -7.2, -6.25),
        "exposed_at_all": (0.62, -3.16, 0.63, 0.84),
        "exposed_worth": (-2.38, -1.31, -7.65, -8.81),
        "exposed_to_sweep": (-11.34, -13.58, -10.95, -8.52),
        "next_capture": (1.8, 7.94, 3.83, 3.69),
        "other_captures": (0.0, 0.0, 3.42, 2.05),
        "their_build": (-0.14, -5.13, -12.66, -12.53),
        "own_build": (3.2, 7.4, 4.33, 4.53),
        "build_stolen": (-6.24, -20.84, -17.34, -12.75),
        "build_raised": (-0.96, -4.21, -3.78, -2.14),
        "any_build": (0.52, -1.47, -0.77, -0.66),
        "build_taker": (3.28, 9.46, 4.15, 3.47),
    },
    -1: {
        "taken": (-4.0, -4.82, -3.6, -3.68),
        "banked": (-4.0, -4.57, -4.17, -4.38),
        "sweep": (-4.0, -3.39, -2.77, -3.86),
        "card_points": (1.6, 1.8, 1.85, 1.8),
        "card_height": (2.4, 5.8, 5.63, 5.02),
        "card_face": (0.0, 0.0, 0.0, 0.0),
        "card_pairs": (0.0, -0.06, 0.06, 0.04),
        "card_twin": (0.0, 0.0, -0.48, -0.61),
        "left_points": (0.0, -1.34, -1.09, -0.89),
        "left_numbers": (0.0, 0.19, 0.69, 0.39),
        "left_faces": (0.0, 0.0, 0.0, 0.0),
        "exposed": (0.0, 3.41, 1.86, 1.43),
        "exposed_at_all": (0.0, -1.31, -3.33, -3.0),
        "exposed_worth": (0.0, 1.51, -0.21, -1.35),
        "exposed_to_sweep": (0.0, 0.85, -0.73, -1.32),
        "next_capture": (-1.2, -1.49, -1.19, -1.19),
        "other_captures": (-1.2, -1.2, -1.14, -0.75),
        "their_build": (3.2, 3.2, 3.2, 3.2),
        "own_build": (-4.0, -4.0, -4.0, -4.0),
        "build_stolen": (0.0, 0.0, 0.0, 0.0),
        "build_raised": (0.0, 0.0, 0.0, 0.0),
        "any_build": (0.0, 0.0, 0.0, 0.0),
        "build_taker": (-4.0, -4.0, -4.0, -4.0),
    },
}
LIKELY_PLAY = {
    sign: [PlayWeights(*column) for column in zip(*rows.values(), strict=True)]
    for sign, rows in _LIKELY_PLAY.items()
}
VALUE_WEIGHTS = {
    1: ValueWeights(
        points=-0.286,
        points_by_capture=0.69,
        points_late=-0.143,
        points_late_by_points=-0.34,
        points_late_by_loose=-0.02,
        cards=-3.031,
        cards_by_capture=1.285,
        cards_by_loose=0.002,
        cards_late=-0.72,
        cards_swing=1.775,
        spades_swing=1.249,
    ),
    -1: ValueWeights(
        points=0.546,
        points_by_capture=0.181,
        points_late=-0.68,
        points_late_by_points=0.096,
        points_late_by_loose=-0.026,
        cards=1.132,
        cards_by_capture=0.393,
        cards_by_loose=0.043,
        cards_late=-0.724,
        cards_swing=2.442,
        spades_swing=1.59,
    ),
}
