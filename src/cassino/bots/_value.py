"""What the bots and their results have in common."""

from typing_extensions import Self


class Value:
    """Frozen, so it needs no copying."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
