"""The `position` directive: a picture that the library draws, of a move that it has checked."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive, directives

import cassino


class Position(Directive):
    """The argument is seat 0's hand. The other seat holds as many cards, face down."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {"table": directives.unchanged, "move": directives.unchanged}

    def run(self):
        hand = cassino.CardSet(self.arguments[0])
        state = cassino.position([hand, len(hand)], self.options["table"], stock=16, seed=1)
        move = cassino.parse_move(self.options["move"], state) if "move" in self.options else None
        svg = cassino.to_svg(cassino.player_view(state, 0), move=move)
        return [nodes.raw("", f'<div class="position">{svg}</div>', format="html")]


def setup(app):
    app.add_directive("position", Position)
    return {"parallel_read_safe": True}
