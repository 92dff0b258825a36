"""Cold caches. This is the only benchmark file that looks inside the library."""

from cassino._engine import movegen
from cassino._model.notation import read_move
from cassino._sums import listing


def forget_everything() -> None:
    movegen._lookup_tables.cache_clear()
    read_move.cache_clear()
    listing._remembered.clear()
    listing._disjoint_from.cache_clear()
    listing._separations.cache_clear()
    listing._items_in.cache_clear()
    listing._with_extras.cache_clear()
