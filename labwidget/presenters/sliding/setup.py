"""Sets up sliding games: from a widget's arguments, and from its forms for new games and rules."""

from collections.abc import Sequence
from typing import Any

from ...core.arguments import as_int
from ...core.errors import LabError
from ...core.record import record_of
from ...core.wording import join_words, short_repr
from ...sliding import Game, Puzzle, Rules
from ...sliding.board import SIZES
from ...sliding.bots.levels import LEVELS
from ...sliding.deal import players_implied, treasure_count, usual_colors
from ...sliding.position import COLORS
from ...sliding.puzzles.puzzle import PARS
from ...sliding.rules import MOST_PLAYERS
from ..table import forms, options, seating
from ..table.seating import HUMAN, Seat
from .first_game import is_guided
from .protocol import Choices, Form, Preset
from .puzzles import par_of


def seated_game(
    game: object, players: object, names: object, deal: dict[str, Any]
) -> tuple[Game, Sequence[Seat]]:
    """Return the game and seats for a widget's arguments. `deal` holds Game's options."""
    deal = {name: value for name, value in deal.items() if value is not None}
    chosen = seating.asked_for(players, MOST_PLAYERS, LEVELS)
    game = game.game() if isinstance(game, Puzzle) else game
    if game is None:
        game = Game(players_implied(chosen, names, deal.get("colors"), deal.get("cards")), **deal)
    elif not isinstance(game, Game):
        raise LabError(
            f"game must be a sliding.Game or a Puzzle, not {short_repr(game)}. "
            "For a saved one, pass lw.load(path). To choose who plays, pass players=[...]."
        )
    elif deal:
        raise LabError(
            f"{join_words(deal, 'and')} can only be given for a new game. "
            "Pass that to sliding.Game."
        )
    return game, seating.seats_at(game, chosen, names, LEVELS)


def _form(players: Sequence[tuple[str, str, int]], size: int, rules: Rules, first: int = 0) -> Form:
    """Fill in a form from each player's kind, name and number of cards."""
    return {
        "players": [
            {"kind": kind, "name": name, "color": color, "cards": cards}
            for (kind, name, cards), color in zip(players, usual_colors(len(players)), strict=True)
        ],
        "size": size,
        "first": first,
        "seed": "",
        "options": options.filled_in(rules, len(players)),
    }


QUICK = _form([(HUMAN, "", 3), ("easy", "", 3)], 5, Rules())
_PRESETS: list[Preset] = [
    {
        "label": "Classic",
        "note": "You against a bot, with all the cards.",
        "form": _form([(HUMAN, "", 12), ("normal", "", 12)], 7, Rules()),
    },
    {
        "label": "Quick",
        "note": "A small board, three cards each, and an easy bot.",
        "form": QUICK,
    },
    {
        "label": "Two players",
        "note": "Two people at one screen. Hold Peek to see your card.",
        "form": _form([(HUMAN, "", 6), (HUMAN, "", 6)], 7, Rules()),
    },
    {
        "label": "With a child",
        "note": "The child starts, takes fewer cards in any order, and need not go home.",
        "form": _form(
            [(HUMAN, "Child", 4), (HUMAN, "Grown-up", 6)],
            7,
            Rules(open_hand={0}, return_home={1}, public_cards=True),
        ),
    },
    {
        "label": "Teams",
        "note": "You and a bot against two bots. Partners see both cards, and win together.",
        "form": _form([(HUMAN, "", 4), *[("normal", "", 4)] * 3], 7, Rules(teams=True)),
    },
]


def choices(game: Game, seats: Sequence[Seat], *, last: bool) -> Choices:
    """Return the New game form, filled in like this game. It is private, as it has the seed."""
    opening = record_of(game).opening
    tells_seed = game.state.over or sum(seat.human for seat in seats) < 2
    players = [
        (forms.kind(seat, k), seat.name or "", cards)
        for k, (seat, cards) in enumerate(zip(seats, _card_counts(game), strict=True))
    ]
    form = _form(players, opening.board.size, game.rules, opening.to_play)
    for player, color in zip(form["players"], opening.colors, strict=True):
        player["color"] = color
    return {
        "form": _PRESETS[0]["form"] if par_of(game) or is_guided(game) else form,
        "presets": _PRESETS,
        "pars": list(PARS),
        **forms.choices(game, seats, LEVELS, last=last),
        "colors": COLORS,
        "decks": [(size, treasure_count(size)) for size in SIZES],
        # The seed would tell one person at the screen the others' cards.
        "seed": str(game.seed) if game.seed is not None and tells_seed else None,
    }


def _card_counts(game: Game) -> list[int]:
    """Return each seat's number of cards at the start, as far as a new deal allows."""
    opening = record_of(game).opening
    counts = [max(count, 1) for count in opening.cards_left]
    deck = treasure_count(opening.board.size)
    return counts if sum(counts) <= deck else [deck // len(counts)] * len(counts)


def dealt_again(game: Game) -> Game:
    opening = record_of(game).opening
    return Game(
        size=opening.board.size,
        cards=_card_counts(game),
        colors=opening.colors,
        first=opening.to_play,
        rules=game.rules,
    )


def game_from_form(form: Form, game: Game, seats: Sequence[Seat]) -> tuple[Game, Sequence[Seat]]:
    """Return a new game and its seats. The form may keep a variant or bots written in a cell."""
    rows = form["players"]
    new_game = Game(
        as_int(len(rows), "The number of players", 1, MOST_PLAYERS),
        size=form["size"],
        cards=[row["cards"] for row in rows],
        colors=[row["color"] for row in rows],
        first=form["first"],
        seed=forms.typed_seed(form["seed"]),
        rules=options.changed_rules(game.rules, form["options"]),
    )
    kinds, names = [row["kind"] for row in rows], [row["name"] for row in rows]
    return new_game, forms.seats(kinds, names, seats, LEVELS)
