"""Cold caches. This is the only benchmark file that looks inside the library."""

from cassino._engine import listing


def forget_everything() -> None:
    listing._surveys.clear()
    listing._apart_from.cache_clear()
    listing._items_in.cache_clear()
