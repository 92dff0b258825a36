"""Asking a bot about a state."""

import random

import pytest

from cassino import player_view
from cassino.bots import Easy, Expert, Master, Standard

THINKERS = [Standard(), Expert(), Master(effort=24)]
BOTS = [Easy(), *THINKERS]


def each(*bots):
    return pytest.mark.parametrize("bot", bots, ids=lambda bot: type(bot).__name__)


every_bot = each(*BOTS)


def view_of(state):
    return player_view(state, state.to_move)


def hints(bot, state, **options):
    return bot.hints(view_of(state), random.Random(0), **options)


def choice(bot, state):
    return str(hints(bot, state, count=1)[0].move)


def estimates(bot, state):
    return {str(hint.move): hint.estimate for hint in hints(bot, state, count=100)}
