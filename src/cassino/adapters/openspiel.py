"""Cassino as an OpenSpiel game. It needs the ``openspiel`` extra."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

import attrs

import cassino
from cassino import (
    CLASSIC,
    CassinoError,
    GameState,
    InvalidRulesError,
    NotationError,
    PlayerView,
    Rules,
)
from cassino._common import as_bot, wrong_type
from cassino.bots import Bot

from . import _missing_extra
from ._numbering import V2, as_action, layout_for
from ._rewards import deal_rewards, reward_range
from .actions import NAMES, Spelling, encode

try:
    import pyspiel

    from ._game_tree import (
        CHANCE,
        TERMINAL,
        InfoStateObserver,
        Observer,
        Playing,
        Shuffling,
        check_info_state_fits,
    )
except ModuleNotFoundError as error:
    raise _missing_extra("openspiel", error) from error

__all__ = ["SpielBot", "register"]

_Parameters: TypeAlias = dict[str, int | str]

# Each field of the rules is a parameter. OpenSpiel fills in every default, and holds a parameter to
# its default's type. So a default is a value that no field can have, and means "as the preset has
# it". True and False leave no such value, which is why a switch is the word "yes" or "no".
_FIELDS = attrs.asdict(CLASSIC, recurse=False) | attrs.asdict(CLASSIC.scoring, recurse=False)
del _FIELDS["scoring"]
_ALWAYS_SHOWN: _Parameters = {"preset": "classic", "players": 0}
_DEFAULTS: _Parameters = {
    **{name: -1 if value is None or type(value) is int else "" for name, value in _FIELDS.items()},
    **_ALWAYS_SHOWN,
    "observation_version": 2,
}
# A game is stored by its name, in which = , ( and ) are OpenSpiel's own punctuation.
_SAFE_IN_A_NAME = str.maketrans("=,()", ":;  ")

_GAME_TYPE = pyspiel.GameType(
    short_name="cassino",
    long_name="Cassino",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=V2.seats,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


def register() -> None:
    """Register the game ``cassino`` with OpenSpiel. Calling this again does no harm.

    An episode is one deal, and a seat's return is its side's lead in points. The parameters are:

    ``preset``
        A key of :data:`cassino.PRESETS`, ``"classic"`` by default, or any line of rules that
        :func:`~cassino.parse_rules` reads. In a game's name, write ``:`` for ``=`` and ``;`` for a
        comma, as in ``cassino(preset=finnish;sweeps_until:none)``.
    Each field of :class:`~cassino.Rules` and :class:`~cassino.Scoring`
        Changes the preset. It is a number, ``"yes"`` or ``"no"``, or the name of a choice, such as
        ``"equal"``. ``bonuses`` is text such as ``"KH:2;most diamonds:1"``.
    ``observation_version``
        2, or 1 for a model that was trained on :ref:`that layout <observation-versions>`.

    ``load_game`` raises :exc:`~cassino.InvalidRulesError` for a value that a field cannot have.

    A state's attribute ``game_state`` is the :class:`~cassino.GameState` being played, and
    ``spelling`` is the :class:`~cassino.adapters.actions.Spelling` of the move under way. Both are
    None until chance has stacked the deck.

    >>> import pyspiel
    >>> register()
    >>> pyspiel.load_game("cassino", {"preset": "partnership", "target": 11}).num_players()
    4
    """
    pyspiel.register_game(_GAME_TYPE, CassinoGame)


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """A ``pyspiel.Bot`` that plays as one of the library's bots does, from any seat.

    The bot is shown only its own view, and is asked once for each move. A ``SpielBot`` can be
    pickled and copied if the bot can.

    :param bot: One of :mod:`cassino.bots`, or your own.
    :param seed: Fixes the random numbers that the bot is given.
    :raises TypeError: If ``bot`` cannot be called.

    >>> import pyspiel
    >>> from cassino.bots import Easy
    >>> register()
    >>> state = pyspiel.load_game("cassino").new_initial_state()
    >>> returns = pyspiel.evaluate_bots(state, [SpielBot(Easy()), SpielBot(Easy())], 1)
    >>> state.game_state.deal_over, sum(returns)
    (True, 0.0)
    """

    def __init__(self, bot: Bot, *, seed: int | None = None) -> None:
        super().__init__()
        self._bot, self._rng = as_bot(bot, "bot"), random.Random(seed)
        self._view: PlayerView | None = None
        self._plan: tuple[int, ...] = ()

    def step(self, state: pyspiel.State) -> int:
        """Return the next action of the bot's move.

        If the move was begun with other actions than the bot's, it is finished at random.

        :param state: A state of this game.
        :returns: A legal action id, or ``pyspiel.INVALID_ACTION`` if no seat is to move.
        :raises cassino.IllegalMoveError: If the bot chooses an illegal move.
        :raises TypeError: If the state is another game's.
        """
        if not isinstance(state, CassinoState):
            raise wrong_type("state", "a state of Cassino", state)
        node = state._node
        if not isinstance(node, Playing) or state.is_terminal():
            return int(pyspiel.INVALID_ACTION)
        view, spelled = cassino.player_view(node.state, node.player), node.spelling.actions
        if not spelled or view != self._view:
            self._view, self._plan = view, encode(view, self._bot(view, self._rng))
        if self._plan[: len(spelled)] == spelled:
            return self._plan[len(spelled)]
        return self._rng.choice(node.legal_actions)

    def restart_at(self, state: pyspiel.State) -> None:
        """Forget any move under way.

        :param state: The state that play goes on from.
        """
        self._view = None

    def __reduce__(self) -> tuple[object, ...]:
        # The default way would skip __init__, which makes the C++ half.
        return _unfilled_bot, (type(self),), vars(self)


def _unfilled_bot(kind: type[SpielBot]) -> SpielBot:
    """A bot without its attributes, for pickle to fill in."""
    bot: SpielBot = kind.__new__(kind)
    pyspiel.Bot.__init__(bot)
    return bot


class CassinoGame(pyspiel.Game):  # type: ignore[misc]
    """One deal under the rules that the parameters give."""

    def __init__(self, params: _Parameters) -> None:
        given = {name: value for name, value in params.items() if value != _DEFAULTS[name]}
        rules = _rules_of(given)
        self._layout = layout_for(rules, int((_DEFAULTS | params)["observation_version"]))
        check_info_state_fits(rules, self._layout)
        least, most = reward_range(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(NAMES),
            max_chance_outcomes=len(rules.pack.cards),
            num_players=rules.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0,
            max_game_length=_max_steps(rules),
        )
        # The name shows only what was given, so that a new field changes no game's name.
        for name, value in given.items():
            given[name] = value.translate(_SAFE_IN_A_NAME) if isinstance(value, str) else value
        super().__init__(_GAME_TYPE, info, _ALWAYS_SHOWN | given)
        self._root = Shuffling(CHANCE, (), rules)

    def new_initial_state(self) -> CassinoState:
        return CassinoState(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._root.legal_actions)

    def make_py_observer(
        self,
        kind: pyspiel.IIGObservationType | _Parameters | None = None,
        params: _Parameters | None = None,
    ) -> Observer | None:
        if isinstance(kind, dict):  # from C++, the parameters come first if there is no kind
            kind, params = None, kind
        if params:
            raise CassinoError(f"Cassino's observers take no parameters, but were given {params}.")
        if kind is None:
            return Observer(self._layout)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return (InfoStateObserver if kind.perfect_recall else Observer)(self._layout)

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own way would skip __init__.
        return CassinoGame, (self.get_parameters(),)


def _rules_of(given: _Parameters) -> Rules:
    """The rules that the parameters give, read as one line: the preset, fields and bonuses."""
    fields = [f"{name}={given[name]}" for name in _FIELDS if name in given and name != "bonuses"]
    # Among the bonuses, TD:3 can only mean three points more, so it needs no plus sign.
    bonuses = re.sub(r"[:=] *(?=\d)", "=+", str(given.get("bonuses", "")))
    words = given.get("preset", "classic"), *fields, bonuses
    try:
        return cassino.parse_rules(", ".join(map(str, words)))
    except NotationError as error:
        raise InvalidRulesError(str(error)) from error


def _max_steps(rules: Rules) -> int:
    """An upper bound on the steps of a deal.

    A move is three steps and its table items. A card brings at most one item to the table, and
    naming an item uses it up. But a card in a pile may be stolen again at every play.
    """
    plays, cards = rules.plays_in_a_deal, len(rules.pack.cards)
    return 3 * plays + cards * (plays if rules.stealing else 1)


class CassinoState(pyspiel.State):  # type: ignore[misc]
    """A mutable handle on a node. OpenSpiel copies all attributes, so `_node` is the only one."""

    def __init__(self, game: CassinoGame, node: Shuffling | Playing) -> None:
        super().__init__(game)
        self._node = node

    @property
    def game_state(self) -> GameState | None:
        return self._node.state if isinstance(self._node, Playing) else None

    @property
    def spelling(self) -> Spelling | None:
        return self._node.spelling if isinstance(self._node, Playing) else None

    def current_player(self) -> int:
        return self._node.player

    def is_terminal(self) -> bool:
        return self._node.player == TERMINAL

    def _legal_actions(self, player: int) -> Sequence[int]:
        return self._node.legal_actions

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self._node.legal_actions if self._node.player == CHANCE else ()
        return [(card, 1 / len(cards)) for card in cards]

    def _apply_action(self, action: int) -> None:
        self._node = self._node.then(action)

    def _action_to_string(self, player: int, action: int) -> str:
        name = NAMES[as_action(action)]
        return name.replace("hand", "stack") if player == CHANCE else name

    def returns(self) -> list[float]:
        if isinstance(self._node, Playing) and self.is_terminal():
            return deal_rewards(self._node.state)
        return [0.0] * int(self.num_players())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> pyspiel.State:
        node = self._node.resample(player, random.Random(sampler()))
        state = self.get_game().new_initial_state()
        state._node = stand_in = _StandIn()
        for mover, action in node.history():
            stand_in.player = mover
            state.apply_action(action)
        state._node = node
        return state

    def __str__(self) -> str:
        return str(self._node)

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own way would fail in a process that has not registered the game.
        return _restore, (self.get_game(), self.serialize())


def _restore(game: CassinoGame, text: str) -> pyspiel.State:
    return game.deserialize_state(text)


class _StandIn:
    """A node that ignores actions, so that OpenSpiel records a history without replaying it."""

    player = CHANCE

    def then(self, action: int) -> _StandIn:
        return self
