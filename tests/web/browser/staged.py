"""The games that the shared server starts with. Each is for one test."""

import cassino

from ..harness import FINISHED, before_the_end, crowded, dealt

BUILDER = "5H 9H TS KC  2C 3C 6C QD  4C 5D 8S KD"
FIRST_DEAL = [state for state in cassino.replay(FINISHED) if state.deal_number == 1]


def after(state, *moves):
    for move in moves:
        state = cassino.apply(state, cassino.parse_move(move, state))
    return state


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
    "kept": dealt(BUILDER),
    "print": dealt(BUILDER),
}
STAGED = {name: {"state": state} for name, state in STATES.items()}
STAGED["behind"]["names"] = "Ann", "You"
STAGED["hint"] = {"state": cassino.position(["KH 5H", "5S 9C"], "KS 5D AC"), "bot": "Easy"}
