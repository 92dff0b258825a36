"""What all of the library's values have in common."""

from typing_extensions import Self


class Immutable:
    """Never changes, so a copy is the thing itself."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __format__(self, spec: str) -> str:
        """So that ``f"{card:>3}"`` pads the text."""
        return format(str(self), spec)
