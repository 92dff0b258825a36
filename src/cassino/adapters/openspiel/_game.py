"""The game and its state, with the methods that OpenSpiel calls."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

import pyspiel

from cassino import CassinoError, GameState, Rules

from .._ids import as_action
from .._layouts import SECOND, layout_for
from .._rewards import deal_rewards, reward_range
from ..actions import NAMES, Spelling
from ._nodes import CHANCE, TERMINAL, Playing, Shuffling
from ._observers import Observer, RecallingObserver, check_room_to_recall
from ._parameters import DEFAULTS, Parameters, in_use, rules_of

_GAME_TYPE = pyspiel.GameType(
    short_name="cassino",
    long_name="Cassino",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=SECOND.seats,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=DEFAULTS,
)


def register() -> None:
    """Let ``pyspiel.load_game("cassino")`` find the game. Calling this again does no harm.

    An episode is one deal, and a seat's return is its side's lead in points. The parameter
    ``preset`` is a key of :data:`cassino.PRESETS`, ``"classic"`` by default. Each field of
    :class:`~cassino.Rules` and of :class:`~cassino.Scoring` is a parameter too, and changes the
    preset: a number, ``"yes"`` or ``"no"``, or the name of a choice, such as ``"equal"``.
    ``bonuses`` is text such as ``"KH:2;most diamonds:1"``.
    ``load_game`` raises :exc:`~cassino.InvalidRulesError` for a value that the field cannot have.
    The parameter ``observation_version`` is 2, or 1 for a model that was trained on
    :ref:`that layout <observation-versions>`.

    A state's attribute ``game_state`` is the :class:`~cassino.GameState` being played, and
    ``spelling`` is the :class:`~cassino.adapters.actions.Spelling` of the move under way. Both are
    None until chance has stacked the deck.
    """
    pyspiel.register_game(_GAME_TYPE, CassinoGame)


class CassinoGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Parameters) -> None:
        rules = rules_of(params)
        self._layout = layout_for(rules, int((DEFAULTS | params)["observation_version"]))
        check_room_to_recall(rules, self._layout)
        least, most = reward_range(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(NAMES),
            max_chance_outcomes=len(rules.pack.cards),
            num_players=rules.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0,
            max_game_length=_most_steps(rules),
        )
        super().__init__(_GAME_TYPE, info, in_use(params))
        self._root = Shuffling(CHANCE, (), rules)

    def new_initial_state(self) -> CassinoState:
        return CassinoState(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._root.legal_actions)

    def make_py_observer(
        self,
        kind: pyspiel.IIGObservationType | Parameters | None = None,
        params: Parameters | None = None,
    ) -> Observer | None:
        if isinstance(kind, dict):  # from C++, the parameters come first if there is no kind
            kind, params = None, kind
        if params:
            raise CassinoError(f"Cassino's observers take no parameters, but were given {params}.")
        if kind is None:
            return Observer(self._layout)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return (RecallingObserver if kind.perfect_recall else Observer)(self._layout)

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own way would skip __init__.
        return CassinoGame, (self.get_parameters(),)


def _most_steps(rules: Rules) -> int:
    """A move is three steps and its items.

    A card brings at most one item to the table, and naming an item uses it up. But a card in a
    pile may be stolen again at every play.
    """
    plays, cards = rules.plays_in_a_deal, len(rules.pack.cards)
    return 3 * plays + cards * (plays if rules.stealing else 1)


class CassinoState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and serializes a state by its attributes, so `_node` is the only one."""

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
    """Stands in for a node while a state's history is written, so that no move is played twice."""

    player = CHANCE

    def then(self, action: int) -> _StandIn:
        return self
