"""Labyrinth, the sliding-tile board game."""

from ..core.effects import Announce, MissTurn, MovePawn, PlayAgain, PutSign, RemoveSign
from .actions import Event, Push, Turn
from .board import Board
from .bots.levels import bot
from .effects import TurnTile
from .game import Game
from .puzzles.puzzle import Puzzle
from .rules import Rules
from .solver.solve import distances, solve
from .state import State, View
from .tiles import Tile

__all__ = [
    "Announce",
    "Board",
    "Event",
    "Game",
    "MissTurn",
    "MovePawn",
    "PlayAgain",
    "Push",
    "PutSign",
    "Puzzle",
    "RemoveSign",
    "Rules",
    "State",
    "Tile",
    "Turn",
    "TurnTile",
    "View",
    "bot",
    "distances",
    "solve",
]
