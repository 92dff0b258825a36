"""python-chess's counterparts of the calls that `calls.py` times, on random games."""

import io
import pickle
from functools import cache

import chess
import chess.pgn
import chess.polyglot
import chess.svg

from .timing import Work, rng

CHESS_PLIES = 200


def play_chess() -> chess.Board:
    board = chess.Board()
    for _ in range(CHESS_PLIES):
        if not (moves := list(board.legal_moves)):
            break
        board.push(rng.choice(moves))
    return board


@cache
def _chess_games() -> list[chess.Board]:
    return [play_chess() for _ in range(30)]


@cache
def _chess_positions() -> list[chess.Board]:
    positions = []
    for board in map(chess.Board.copy, _chess_games()):
        while board.move_stack:
            board.pop()
            positions.append(board.copy(stack=False))
    return positions


# python-chess remembers no answers, so its inputs may be used again.
def chess_games() -> list[chess.Board]:
    return [rng.choice(_chess_games())]


def chess_positions() -> list[chess.Board]:
    return rng.sample(_chess_positions(), 48)


def on_board(call, arguments=lambda board: (board,)):
    return Work(call, arguments, source=chess_positions)


def on_game(call, argument=lambda board: board):
    return Work(call, lambda board: (argument(board),), lambda board, _: board.ply(), chess_games)


def a_move(board):
    return board.copy(stack=False), rng.choice(list(board.legal_moves))


def san(board):
    return board, board.san(a_move(board)[1])


def pgn(board):
    return str(chess.pgn.Game.from_board(board))


def pgn_file(board):
    return io.StringIO(pgn(board))


CHESS = {
    "a chess ply": Work(play_chess, lambda _: (), lambda _, board: board.ply(), lambda: [None]),
    "`list(board.legal_moves)`": on_board(lambda board: list(board.legal_moves)),
    "`board.is_legal`": on_board(chess.Board.is_legal, a_move),
    "`board.is_legal` and `push`": on_board(lambda b, m: b.is_legal(m) and b.push(m), a_move),
    "`board.parse_san`": on_board(chess.Board.parse_san, san),
    "`board.san`": on_board(chess.Board.san, a_move),
    "`hash` of a chess move": on_board(hash, lambda board: a_move(board)[1:]),
    "`Board(fen)`": on_board(chess.Board, lambda board: (board.fen(),)),
    "`board.fen()`": on_board(chess.Board.fen),
    "`str(board)`": on_board(str),
    "`chess.svg.board`": on_board(chess.svg.board),
    "`zobrist_hash`": on_board(chess.polyglot.zobrist_hash),
    "`board == board`": on_board(lambda a, b: a == b, lambda board: (board, board.copy())),
    "`board.copy(stack=False)`": on_board(lambda board: board.copy(stack=False)),
    "writing PGN": on_game(pgn),
    "reading PGN": on_game(chess.pgn.read_game, pgn_file),
    "`chess.pgn.read_headers`": on_game(chess.pgn.read_headers, pgn_file),
    "pickling a board": on_game(pickle.dumps),
    "unpickling a board": on_game(pickle.loads, pickle.dumps),
}
