"""What a judgement is made of. Amounts that are not points or worth are scaled by `Worths.unit`."""

from typing import NamedTuple

USUAL_HAND = 4  # the size of hand for which the weights and the limits on work were found


class PlayWeights(NamedTuple):
    """The parts of a play's merit."""

    taken: float = 0  # the worth of the table cards captured
    banked: float = 0  # the worth of the card that captures
    sweep: float = 0
    # Parting with the card: its points, its value as a share of the highest, being a face,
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
    # What the opponents can take of them: the best capture, the chance of any, that chance by
    # the worth of the cards, and the chance of a sweep.
    exposed: float = 0
    exposed_at_all: float = 0
    exposed_worth: float = 0
    exposed_to_sweep: float = 0
    next_capture: float = 0  # the best that the kept cards have in sight
    other_captures: float = 0
    their_build: float = 0
    # A build of one's own side: its worth, that by the risks of capture and of a raise, having
    # one at all, and the worth of the card that will take it.
    own_build: float = 0
    build_stolen: float = 0
    build_raised: float = 0
    any_build: float = 0
    build_taker: float = 0


class OutlookWeights(NamedTuple):
    """What the next round's leader can expect to gain on the dealer, by the end of the deal.

    Those that are *late* are divided by the number of rounds to come.
    """

    points: float = 0
    points_by_pickings: float = 0  # by what a fresh hand can take from the table
    points_late: float = 0
    points_late_by_points: float = 0  # by the points that a round's cards will hold
    points_late_by_loose: float = 0
    cards: float = 0
    cards_by_pickings: float = 0
    cards_by_loose: float = 0
    cards_late: float = 0
    # How far a lead in cards, or spades, may yet swing, for the root of the number to come.
    cards_swing: float = 1.7
    spades_swing: float = 1.3


# Standard's, by the direction of the game. They were tuned by self-play.
PLAIN = {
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
