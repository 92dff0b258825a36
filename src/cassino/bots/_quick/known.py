"""The rules that the quick model knows."""

from functools import lru_cache

from cassino import CardValues, Rules
from cassino._common import changed_fields

# A field belongs here only once `plays`, `stakes` and their users allow for every value of it,
# or `is_known` picks out the values that they do allow for.
KNOWN_FIELDS = {
    *("players", "partnerships", "draw", "pack", "hand_size", "table_size"),
    *("values", "faces", "must_capture", "five_clears", "builds_in_sums"),
    *("building", "raise_own_build", "raise_with_loose", "merge_equal_builds", "one_build"),
    *("owner_may_trail", "add_for_partner"),
    *("scoring", "target", "finish"),
    *("most_cards", "most_spades", "ties", "last_capture"),
    *("big_cassino", "little_cassino", "ace", "each_spade", "jack_of_spades", "bonuses"),
    *("sweep", "sweeps_cancel", "last_round_sweeps", "sweeps_until"),
}
_KNOWN_VALUES = {CardValues.CLASSIC, CardValues.ROYAL, CardValues.NORDIC}


@lru_cache(maxsize=32)
def is_known(rules: Rules) -> bool:
    """Whether every field that the model does not know is at its default."""
    return (
        changed_fields(rules).keys() | changed_fields(rules.scoring).keys() <= KNOWN_FIELDS
        and rules.values in _KNOWN_VALUES
        and all(len(bonus.cards) == 1 for bonus in rules.scoring.bonuses)
    )
