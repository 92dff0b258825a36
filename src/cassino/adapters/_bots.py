"""Taking a bot or a policy from a caller."""

from typing import TypeVar

from cassino._common import wrong_type

Player = TypeVar("Player")


def as_player(bot: Player, name: str) -> Player:
    if isinstance(bot, type):
        raise TypeError(f"{name} must be an instance: write {bot.__name__}(), with brackets")
    if not callable(bot):
        raise wrong_type(name, "callable", bot)
    return bot
