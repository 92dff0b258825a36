"""Cold caches. This is the only benchmark file that looks inside the library."""

from cassino._sums import listing


def forget_everything() -> None:
    listing._remembered.clear()
    listing._disjoint_from.cache_clear()
    listing._separations.cache_clear()
    listing._items_in.cache_clear()
