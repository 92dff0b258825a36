"""A game told in Spanish: python examples/narrator.py [--PRESET] [NAME NAME ...]

You are the first player named, and bots are the others. Every sentence is made from the fields of
a `Play` or an error, so none of the library's English is shown.
"""

import random
import sys
from collections.abc import Iterable, Iterator, Sequence

import cassino
from cassino import Build, Capture, Card, GameState, Play, PlayerView, Reason, TableBuild
from cassino.bots import Standard

NAMES = {2: ["Sur", "Norte"], 4: ["Sur", "Este", "Norte", "Oeste"]}
NOTATION = "Escribe 7H para dejar, 9H x 4S 5D para tomar, o 5H + 4C = 9 para formar."
REFUSALS = {
    Reason.GAME_OVER: "La partida ha terminado.",
    Reason.DEAL_OVER: "La mano ha terminado.",
    Reason.DEAL_NOT_OVER: "Aún quedan cartas por jugar.",
    Reason.NOT_YOUR_TURN: "No es tu turno.",
    Reason.NOT_IN_HAND: "No tienes {none_of}.",
    Reason.NOT_ON_TABLE: "En la mesa no encuentro {none_of}.",
    Reason.NO_TARGETS: "Elige alguna carta de la mesa.",
    Reason.TRAIL_WITH_TARGETS: "Para dejar una carta, no elijas {none_of}.",
    Reason.PART_OF_BUILD: "La formación de {value} no se separa: {all_of} van juntas.",
    Reason.OWNER_CANNOT_TRAIL: "Tienes una formación de {value}: no puedes dejar una carta.",
    Reason.FACE_MISMATCH: "{all_of} solo se empareja con figuras iguales.",
    Reason.FACE_COUNT: "{all_of} no puede tomar ese número de cartas.",
    Reason.WRONG_BUILD_VALUE: "La formación con {all_of} vale {value}, y no sirve aquí.",
    Reason.DOES_NOT_ADD_UP: "Con {all_of} no salen grupos de {value}.",
    Reason.BUILDING_OFF: "Con estas reglas no hay formaciones.",
    Reason.FACE_IN_BUILD: "{all_of} no tiene valor, y no entra en una formación.",
    Reason.IMPOSSIBLE_VALUE: "Ninguna carta toma una formación de {value}.",
    Reason.RAISES_SEVERAL_BUILDS: "Solo puedes subir una formación a la vez.",
    Reason.RAISES_MULTIPLE_BUILD: "La formación de {value} es múltiple, y no se puede subir.",
    Reason.RAISES_OWN_BUILD: "No puedes subir tu propia formación de {value}.",
    Reason.RAISES_WITH_LOOSE: "No puedes usar {none_of} para subir una formación a {value}.",
    Reason.MUST_MERGE_BUILDS: "Debes unir también la formación de {value} con {all_of}.",
    Reason.NO_CARD_FOR_BUILD: "Para formar {value} debe quedarte {one_of}.",
    Reason.MUST_KEEP_CARD: "Debes guardar {one_of} para tu formación de {value}.",
    Reason.MUST_CAPTURE: "{all_of} puede tomar, así que no la puedes dejar.",
    Reason.MUST_CAPTURE_MORE: "Debes tomar también {all_of}.",
    Reason.TOO_MANY_BUILDS: "Ya tienes una formación de {value}, y no puedes tener dos.",
    Reason.ADDS_TO_OPPONENT: "No puedes ampliar la formación de {value} de un rival.",
    Reason.RAISES_PARTNER_BUILD: "No puedes subir la formación de {value} de tu pareja.",
    Reason.OWN_PILE: "No puedes robar {none_of} de tu propio montón.",
    Reason.COVERED: "Un montón se roba desde arriba: elige también {all_of}.",
    Reason.NO_BASE: "Para robar {all_of} necesitas en la mesa una formación o un grupo completo.",
    Reason.PILE_CARDS_TOGETHER: "Cada grupo de {value} admite una sola carta robada.",
    Reason.RAISES_WITH_PILE_CARD: "No puedes robar {none_of} para subir una formación.",
    Reason.MULTIPLE_BUILDS_OFF: "Una formación tiene un solo grupo, y {all_of} serían varios.",
}


def listed(words: Iterable[str], last: str = "y") -> str:
    *rest, final = [*words] or ["nada"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def cards(some: Iterable[Card], last: str = "y") -> str:
    return listed((card.symbol for card in some), last)


def sums(groups: Iterable[Iterable[Card]]) -> str:
    return listed("+".join(card.symbol for card in group) for group in groups)


def refuse(error: cassino.IllegalMoveError | cassino.NotationError) -> str:
    if isinstance(error, cassino.NotationError):
        where = "" if error.line is None else f"Línea {error.line}: "
        if error.candidates:
            return f"{where}Indica el palo: ¿{cards(error.candidates, 'o')}?"
        return f"{where}No lo entiendo. {NOTATION}"
    # A later release may have more reasons.
    return REFUSALS.get(error.reason, "Las reglas no permiten esa jugada.").format(
        all_of=cards(error.cards),
        one_of=cards(error.cards, "o"),
        none_of=cards(error.cards, "ni"),
        value="un mismo valor" if error.value is None else error.value,
    )


def tell(play: Play, names: Sequence[str]) -> str:
    def whose(build: TableBuild) -> str:
        if build.owner == play.seat:
            return f"su formación de {build.value}"
        return f"la formación de {build.value} de {names[build.owner]}"

    move, name, card = play.move, names[play.seat], play.move.card.symbol
    steal = f" ¡Roba {cards(play.stolen)}!" if play.stolen else ""
    if isinstance(move, Capture):
        won = f", y se lleva {listed(map(whose, play.old_builds))}" if play.old_builds else ""
        sweep = " ¡Mesa limpia!" * play.sweep
        return f"{name} toma {sums(play.groups)} con {card}{won}.{steal}{sweep}"
    if isinstance(move, Build) and (made := play.new_build):
        deeds = [f"{name} forma {made.value} con {card} ({sums(made.groups)})"]
        for old in play.old_builds:
            deeds.append(f"{'amplía' if old.value == made.value else 'sube'} {whose(old)}")
        return f"{listed(deeds)}.{steal}"
    return f"{name} deja {card}."


def side_names(rules: cassino.Rules, names: Sequence[str]) -> list[str]:
    return [
        listed(name for seat, name in enumerate(names) if rules.side_of(seat) == side)
        for side in range(rules.side_count)
    ]


def tell_scores(state: GameState, names: Sequence[str]) -> str:
    sides = side_names(state.rules, names)
    scores = "; ".join(f"{side}: {score}" for side, score in zip(sides, state.scores, strict=True))
    ending = "" if state.winner is None else f" ¡Victoria de {sides[state.winner]}!"
    return f"Fin de la mano. {scores}.{ending}"


def story(state: GameState, names: Sequence[str]) -> Iterator[str]:
    """Any game from its start, such as one that was loaded."""
    for _, play, after in cassino.turns(state):
        yield tell(play, names)
        if after.deal_over:
            yield tell_scores(after, names)


def ask(view: PlayerView, names: Sequence[str]) -> cassino.Move:
    print(f"\nEn la mesa: {cards(view.loose)}.")
    for build in view.builds:
        print(f"Formación de {build.value} de {names[build.owner]}: {sums(build.groups)}.")
    for side, pile in zip(side_names(view.rules, names), view.ordered_piles or (), strict=False):
        print(f"Montón de {side}, desde arriba: {cards(pile)}.")
    print(f"Tus cartas: {cards(view.hand)}.")
    while True:
        try:
            return cassino.parse_move(input(f"{names[view.seat]}, ¿qué juegas? "), view)
        except (cassino.IllegalMoveError, cassino.NotationError) as error:
            print(refuse(error))


def play_against_bots(state: GameState, names: Sequence[str]) -> GameState:
    bot, rng = Standard(), random.Random()
    while not state.game_over:
        if state.deal_over:
            state = cassino.next_deal(state)
        view = cassino.player_view(state, state.to_move)
        state = cassino.apply(state, ask(view, names) if view.seat == 0 else bot(view, rng))
        assert state.last_play is not None
        print(tell(state.last_play, names))
        if state.deal_over:
            print(tell_scores(state, names))
    return state


def main(*words: str) -> None:
    names = list(words)
    preset = names.pop(0)[2:] if names and names[0].startswith("--") else "classic"
    try:
        rules = cassino.PRESETS[preset]
        names = names or NAMES[rules.players]
        rules = rules.replace(players=len(names))
    except (KeyError, cassino.InvalidRulesError):
        presets = listed((f"--{name}" for name in cassino.PRESETS), "o")
        sys.exit(f"Da de 2 a 6 nombres, según las reglas. Antes puedes elegirlas: {presets}.")
    print(f"{NOTATION}\nLos palos son C (♣), D (♦), H (♥) y S (♠).")
    try:
        play_against_bots(cassino.new_game(rules), names)
    except (EOFError, KeyboardInterrupt):
        print("\nAdiós.")


if __name__ == "__main__":
    main(*sys.argv[1:])
