"""Taking a bot from a caller."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cassino.bots import Bot


def as_bot(bot: Bot, name: str) -> Bot:
    if isinstance(bot, type):
        raise TypeError(f"{name} must be an instance: write {bot.__name__}(), with brackets")
    if not callable(bot):
        raise TypeError(f"{name} must be callable, not {type(bot).__name__}")
    return bot
