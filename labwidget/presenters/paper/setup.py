"""Sets up paper games: from a widget's arguments, and from its forms for new games and rules."""

from collections.abc import Sequence
from typing import Any

from ...core.arguments import as_bool, as_int, as_name, as_tuple
from ...core.cells import Cell
from ...core.chance import as_seed
from ...core.errors import LabError
from ...core.wording import join_words, short_repr
from ...paper import Game, Map, Rules, View
from ...paper.bots.levels import LEVELS
from ...paper.maps import generator
from ...paper.maps.map import SIZES
from ...paper.rules import MOST_PLAYERS
from ..table import forms, options, seating
from ..table.seating import HUMAN, Seat
from . import notes
from .protocol import Choices, Form, MapForm, Preset

_WALLS = [(0.0, "None"), (0.12, "Few"), (0.22, "Some"), (0.33, "Many")]
_USUAL_WALLS = 0.22
PEACEFUL = Rules(bullets=0, grenades=0, knives=0)


def seated_game(
    game: object, players: object, names: object, deal: dict[str, Any]
) -> tuple[Game, Sequence[Seat]]:
    """Return the game and seats for a widget's arguments. `deal` holds size and Game's options."""
    deal = {name: value for name, value in deal.items() if value is not None}
    chosen = seating.asked_for(players, MOST_PLAYERS, LEVELS)
    if isinstance(game, Game) and deal:
        raise LabError(
            f"{join_words(deal, 'and')} can only be given for a new game. Pass that to paper.Game."
        )
    if game is None:
        deal["seed"] = as_seed(deal.get("seed"))
        game = Map.generate(deal.pop("size", 6), seed=deal["seed"])
    if isinstance(game, Map):
        if "size" in deal:
            raise LabError("size can only be given without a map, which has its own.")
        listing = chosen if names is None or chosen is not None else as_tuple(names, "names")
        game = Game(game, players=None if listing is None else len(listing), **deal)
    if not isinstance(game, Game):
        raise LabError(
            f"game must be a paper.Game or a paper.Map, not {short_repr(game)}. "
            "For a saved one, pass "
            "lw.load(path) or paper.Map.load(path). To choose who plays, pass players=[...]."
        )
    return game, seating.seats_at(game, chosen, names, LEVELS)


def as_master(name: object) -> str | None:
    return None if name is None else as_name(name, "master, if not None for the computer,")


def check_table(game: Game) -> None:
    """Check what the widget saves with a game, since a file may have been edited."""
    as_master(game.table.get("master"))
    as_bool(game.table.get("table_mode", False), "table_mode")
    notes.check(game)
    notes.name_tracks(game)


def usual_spec(size: int) -> MapForm:
    return _spec_of(generator.as_spec(size, None, None, None, None, 1, 1, _USUAL_WALLS))


def _spec_of(source: View | generator.MapSpec, walls: float = _USUAL_WALLS) -> MapForm:
    return {
        "size": source.size,
        "rivers": source.rivers,
        "wormholes": source.wormholes,
        "arsenals": source.arsenals,
        "hospitals": source.hospitals,
        "exits": source.exits,
        "treasures": source.treasures,
        "walls": walls,
        "fake_treasures": source.fake_treasures,
    }


def _form(kinds: Sequence[str], spec: MapForm, rules: Rules, *, table_mode: bool = False) -> Form:
    return {
        "players": [{"kind": kind, "name": "", "chooses": False} for kind in kinds],
        "master": None,
        "tableMode": table_mode,
        "spec": spec,
        "seed": "",
        "options": options.filled_in(rules, len(kinds)),
    }


def _only_walls() -> MapForm:
    return {**usual_spec(4), "rivers": (), "wormholes": (), "arsenals": 0, "hospitals": 0}


def first_steps() -> Game:
    """Deal the gentlest game: alone and unarmed, with only walls."""
    return Game(Map.generate(**_only_walls()), players=1, rules=PEACEFUL)


def _presets() -> list[Preset]:
    medium, large = map(usual_spec, (5, 6))
    alone, pair = [HUMAN], [HUMAN, HUMAN]
    presets = {
        "First steps": ("Start here! Only walls.", _form(alone, _only_walls(), PEACEFUL)),
        "Alone": ("A river and wormholes.", _form(alone, medium, Rules())),
        "Classic": ("You against a bot.", _form([HUMAN, LEVELS.usual], large, Rules())),
        "Two players": ("Two people pass the device.", _form(pair, medium, Rules())),
        "At a table": (
            "Everyone draws on real paper.",
            _form(pair, large, Rules(), table_mode=True),
        ),
    }
    return [{"label": label, "note": note, "form": form} for label, (note, form) in presets.items()]


def form_like(game: Game, seats: Sequence[Seat]) -> Form:
    """Fill in the form for a game like this one, from public facts only."""
    saved = game.table.get("walls")
    walls = next((share for share, _ in _WALLS if share == saved), _USUAL_WALLS)
    return {
        "players": [
            {"kind": forms.kind(seat, k), "name": seat.name or "", "chooses": bool(start)}
            for k, (seat, start) in enumerate(zip(seats, game.state.starts, strict=True))
        ],
        "master": game.table.get("master"),
        "tableMode": game.table.get("table_mode", False),
        "spec": _spec_of(game.view(None), walls),
        "seed": "",
        "options": options.filled_in(game.rules, len(seats)),
    }


def form_again(game: Game, seats: Sequence[Seat], labels: Sequence[str]) -> Form:
    """Fill in a rematch. A human master joins the players, and the first person becomes master."""
    form = form_like(game, seats)
    rows = form["players"]
    people = [k for k, seat in enumerate(seats) if seat.human]
    if form["master"] is not None and people:
        names = [*(rows[k]["name"] or labels[k] for k in people), form["master"]]
        chooses = [rows[k]["chooses"] for k in (*people, people[0])]
        form["master"] = names[0]
        for k, name, own_start in zip(people, names[1:], chooses[1:], strict=True):
            rows[k].update({"name": name, "chooses": own_start})
    return form


def choices(game: Game, seats: Sequence[Seat], kept: Form | None, *, last: bool) -> Choices:
    return {
        **forms.choices(game, seats, LEVELS, last=last),
        "form": kept or form_like(game, seats),
        "presets": _presets(),
        "specs": [usual_spec(size) for size in SIZES],
        "walls": _WALLS,
        "mostPlayers": MOST_PLAYERS,
    }


def master_of(form: Form) -> str | None:
    master = form["master"]
    if master is not None and not master.strip():
        raise LabError("Give the master a name, or let the computer be master.")
    return as_master(master)


def game_from_form(
    form: Form,
    starts: Sequence[Cell | None] | None,
    drawn: Map | None,
    game: Game,
    seats: Sequence[Seat],
) -> tuple[Game, Sequence[Seat]]:
    """Return a new game and its seats. Its map is `drawn`, or else generated to the form's spec."""
    rows = form["players"]
    count = as_int(len(rows), "The number of players", 1, MOST_PLAYERS)
    new_seats = forms.seats([r["kind"] for r in rows], [r["name"] for r in rows], seats, LEVELS)
    spec = form["spec"]
    seed = as_seed(forms.typed_seed(form["seed"]))
    new_game = Game(
        drawn or Map.generate(seed=seed, **spec),
        players=count,
        starts=starts,
        seed=seed,
        rules=options.changed_rules(game.rules, form["options"]),
    )
    new_game.table.update(
        master=master_of(form),
        table_mode=form["tableMode"],
        walls=_USUAL_WALLS if drawn else spec["walls"],
    )
    return new_game, new_seats
