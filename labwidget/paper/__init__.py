"""Paper Labyrinth, the hidden-map game with a game master, rivers, wormholes and weapons."""

from ..core.effects import Announce, MissTurn, MovePawn, PlayAgain, PutSign, RemoveSign
from .actions import Action
from .announcements import Announcement
from .bots.levels import bot
from .effects import BuildWall, GiveWeapon, Heal, RemoveWall, TakeWeapon, Wound
from .game import Game
from .maps.map import Map
from .notepad.notepad import Notepad
from .rules import Rules
from .state import State, View

__all__ = [
    "Action",
    "Announce",
    "Announcement",
    "BuildWall",
    "Game",
    "GiveWeapon",
    "Heal",
    "Map",
    "MissTurn",
    "MovePawn",
    "Notepad",
    "PlayAgain",
    "PutSign",
    "RemoveSign",
    "RemoveWall",
    "Rules",
    "State",
    "TakeWeapon",
    "View",
    "Wound",
    "bot",
]
