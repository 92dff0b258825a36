"""The games that the shared server starts with. Each is for one test."""

import cassino
from examples.web.options import Options

from ..harness import FINISHED, before_the_end, crowded, dealt

BUILDER = "5H 9H TS KC  2C 3C 6C QD  4C 5D 8S KD"
TENS = "AC 9C AD 9D 2C 8C 2D 8D 3C 7C 3D 7D 4C 6C"
FIRST_DEAL = [state for state in cassino.replay(FINISHED) if state.deal_number == 1]


def after(state, *moves):
    for move in moves:
        state = cassino.apply(state, cassino.parse_move(move, state))
    return state


def to_steal():
    """Bob's pile has a five on a three, and Ann holds ten cards."""
    hands = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC", "AD 2D 3D 4D 6D 7D 8D 9D TD TH"
    piles = "4S", "5H 3H AS 2S"
    return cassino.position(
        hands, "8H 3S 5S 9H", rules=cassino.SOUTH_AFRICAN, piles=piles, last_capturer=1
    )


def ended(rules, piles, **more):
    state = cassino.position(["9S", ""], "9D 4D", rules=rules, piles=piles, last_capturer=0, **more)
    return after(state, "9S x 9D")


def last_cards(rules=cassino.CLASSIC, scores=None):
    """Ann has captured, and Bob's last card can only be trailed beside an ace."""
    state = cassino.position(["9H", "3C"], "9D AS", rules=rules, scores=scores)
    return after(state, "9H x 9D")


STATES = {
    "choices": dealt(BUILDER),
    "keyboard": dealt(BUILDER),
    "log": dealt(BUILDER),
    "silence": dealt(BUILDER),
    "aces": dealt("AH AS 2S KC  2C 3C 6C QD  AC 5D 8S KD", cassino.ROYAL),
    "sweep": dealt(
        "TS 2H 3H KC  2C 3C 6C QD  4C 6D 7S 3D", cassino.Rules(scoring=cassino.Scoring(sweep=0))
    ),
    "star": dealt("TS 2H 3H KC  2C 3C 6C QD  4C 6D 7S 3D"),
    "running": dealt("TD 2H 3H KC  2C 3C 6C QD  AC 9D 7S 3D", cassino.SPADE),
    "crowded": crowded(cassino.ROYAL),
    "owner": after(dealt("5H 9H TS AC  2C 3C 6C QD  4C 9D 8S KD"), "5H + 4C 9D = 9", "QD"),
    "thefts": after(
        dealt("3H 7H 9H KC  2C 9C 9S QD  4C 5D 8S KD"),
        *("3H + 4C = 7", "2C + 3H 4C = 9", "KC x KD", "9S + 2C 3H 4C = 9", "9H x 2C 3H 4C 9S"),
    ),
    "last cards": last_cards(),
    "question": last_cards(),
    "away": last_cards(),
    "lowest": last_cards(cassino.LAISTO, scores=(15, 3)),
    "round": FIRST_DEAL[6],
    "finished": FINISHED,
    "rematch": before_the_end(FINISHED),
    "declined": FINISHED,
    "told no": FINISHED,
    "record": FINISHED,
    "behind": next(state for state in cassino.replay(FINISHED) if state.deal_number == 2),
    "long capture": after(cassino.position(["TS 2H", "2S 3S"], f"{TENS} KD"), f"TS x {TENS}"),
    "third deal": [s for s in cassino.replay(FINISHED) if s.deal_number == 3][30],
    "long title": cassino.new_game(Options(True, True, False, True, "laisto").rules(), seed=1),
    "steal": to_steal(),
    "steal by keys": to_steal(),
    "split": ended(cassino.SOUTH_AFRICAN, ["AS", "2S 3C 4C 5C"]),
    "reasons": ended(
        cassino.DOMINICAN, ["2S AS", "3C 4C 5C 6C 7C 8C"], scores=(18, 3), sweeps=(1, 1)
    ),
    "nearest": cassino.position(["3H 7S 9C", "2C 2D 5H"], "4C 9[5D+4D]@0", rules=cassino.DANISH),
    "long scorecard": ended(
        cassino.DANISH, ["2S AS", "3C 4S 5S 6S 7C"], scores=(20, 3), sweeps=(1, 1)
    ),
    "large build": cassino.position(
        ["TC 2C 3C", "2D 3D 8D"],
        "5C 7H 10[TD|9H+AH|8S+2H|7C+3H|6C+4D|5H+4H+AC]@0",
        rules=cassino.SOUTH_AFRICAN,
    ),
    "bonus": ended(cassino.CLASSIC.replace(bonuses=[cassino.Bonus("KH", 2)]), ["KH", "3C"]),
    "faces": dealt("QH QS TD KC  2C 3C 6C 7D  QC 2S AH KD", cassino.Rules(face_builds=True)),
    "values": dealt(
        "QH QS TD KC  2C 3C 6C 7D  QC 2S AH KD", cassino.Rules(values=cassino.CardValues.CHOICE)
    ),
    "standing": to_steal(),
    "notes": FIRST_DEAL[-1],
    "kept": dealt(BUILDER),
    "print": dealt(BUILDER),
}
STAGED = {name: {"state": state} for name, state in STATES.items()}
STAGED["thefts"]["names"] = "Ann", "@0 AS"
STAGED["behind"]["names"] = "Ann", "You"
STAGED["long title"]["bot"] = "Easy"  # the button for hints takes room too
STAGED["hint"] = {"state": cassino.position(["KH 5H", "5S 9C"], "KS 5D AC"), "bot": "Easy"}
STAGED["hint to steal"] = {
    "state": cassino.position(
        ["TD", "9C"],
        "10[7C+3H]@0",
        rules=cassino.SOUTH_AFRICAN,
        piles=["", "TS 2C"],
        last_capturer=1,
    ),
    "bot": "Easy",
}
