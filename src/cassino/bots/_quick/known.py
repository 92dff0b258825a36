"""The rules that the quick model knows."""

from functools import lru_cache

import attrs

from cassino import Rules, Scoring

# A field belongs here only once `plays`, `stakes` and their users allow for every value of it.
KNOWN_FIELDS = {
    Rules: {
        *("players", "partnerships", "draw", "pack", "hand_size", "table_size"),
        *("values", "faces", "must_capture", "five_clears", "builds_in_sums"),
        *("building", "raise_own_build", "raise_with_loose", "merge_equal_builds", "one_build"),
        *("owner_may_trail", "add_for_partner"),
        *("scoring", "target", "finish"),
    },
    Scoring: {
        *("most_cards", "most_spades", "ties", "last_capture"),
        *("big_cassino", "little_cassino", "ace", "each_spade", "jack_of_spades"),
        *("sweep", "sweeps_cancel", "last_round_sweeps", "sweeps_until"),
    },
}


@lru_cache(maxsize=32)
def is_known(rules: Rules) -> bool:
    """Whether every field that the model does not know is at its default."""
    return all(
        field.name in KNOWN_FIELDS[kind] or getattr(switches, field.name) == field.default
        for kind, switches in ((Rules, rules), (Scoring, rules.scoring))
        for field in attrs.fields(kind)
    )
