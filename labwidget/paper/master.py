"""The game master: pure functions that apply a legal action, giving a state and announcements."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..core.cells import Cell, Direction
from ..core.values import replaced
from .actions import SKIP, WEAPONS, Action
from .announcements import Announcement, AnnouncementKind
from .maps.draft import terrain_of
from .maps.map import Map
from .maps.terrain import Obstacle, beyond, inner_edge, inside
from .rules import Rules, treasures_needed
from .stalemate import stalemate
from .state import Player, State, living_seats, real_treasures

Transition = tuple[State, tuple[Announcement, ...]]


def opening(
    game_map: Map, cells: Sequence[Cell], chosen: Sequence[Cell | None], rules: Rules
) -> State:
    """Return the state in which the players stand on their starts, each with a kit."""
    kit = {name: getattr(rules, name) for name in WEAPONS.values()}
    return State(
        rules=rules,
        players=tuple(Player(cell=cell, **kit) for cell in cells),
        map=game_map,
        treasures=game_map.treasures,
        fake_treasures=game_map.fake_treasures,
        fakes_carried=(0,) * len(cells),
        starts=tuple(chosen),
    )


def starts(state: State) -> tuple[Announcement, ...]:
    """Announce the kind of cell on which each player starts. The cell has no effect yet."""
    return tuple(
        Announcement(
            seat,
            None,
            "start",
            ground=state.map.kind_at(cell),
            wormhole=wormhole_number(state, cell),
            rules=state.rules,
        )
        for seat, cell in enumerate(player.cell for player in state.players)
    )


def act(state: State, action: Action) -> Transition:
    """Apply one action of the player to play. A win ends the turn at once."""
    resolution = Resolution(replaced(state, called=(*state.called, action)), action)
    if action.verb in WEAPONS:
        resolution.use_weapon(action)
    else:
        resolution.step(action)
    resolution.judge([state.to_play])
    return resolution.state, tuple(resolution.said)


def unable(state: State, action: Action) -> Transition:
    """Record an action that turned out to be impossible in mid-turn. It costs nothing."""
    said = Announcement(state.to_play, action, "unable")
    return replaced(state, called=(*state.called, action)), (said,)


def end_turn(state: State) -> Transition:
    """Let treasure drift, and pass the turn on. The player must have stepped or skipped."""
    drift, limit = terrain_of(state.map).drift, state.rules.turn_limit
    seat, rounds, missing = _next_to_play(state)
    drawn = limit is not None and rounds > state.round_number and rounds >= limit
    state = _closed(
        state,
        treasures=tuple(sorted(map(drift.get, state.treasures, state.treasures))),
        fake_treasures=tuple(sorted(map(drift.get, state.fake_treasures, state.fake_treasures))),
        to_play=seat,
        round_number=rounds,
        missing=missing,
        over=drawn,
    )
    return state, (Announcement(None, None, "drawn"),) if drawn else ()


def _next_to_play(state: State) -> tuple[int, int, tuple[int, ...]]:
    """Return the next seat, the rounds that are then finished, and the turns still to be missed."""
    seat, rounds, missing = state.to_play, state.round_number, list(state.missing)
    living = living_seats(state)
    stays = state.again and seat in living
    while True:
        if not stays:
            later = [each for each in living if each > seat]
            seat, rounds = (later or living)[0], rounds + (not later)
        if seat not in missing:
            return seat, rounds, tuple(missing)
        missing.remove(seat)
        stays = False


def draw_if_stalemate(state: State) -> Transition:
    """Between turns, end the game if nobody can win it any more, and announce why."""
    if state.over or not (reason := stalemate(state)):
        return state, ()
    said = Announcement(None, None, reason), Announcement(None, None, "drawn")
    return replaced(state, over=True), said


def give_up(state: State) -> Transition:
    ended = replaced(_closed(state, over=True, given_up=True), turn_number=state.turn_number)
    return ended, (Announcement(None, None, "given up"),)


def flight(state: State, direction: Direction) -> Cell:
    """Return the cell where the mover's bullet stops: their own, if a wall is in the way."""
    cell = state.players[state.to_play].cell
    while not _obstacle(state, cell, direction):
        cell = beyond(cell, direction)
        if _rivals_at(state, cell):
            break
    return cell


def _obstacle(state: State, cell: Cell, direction: Direction) -> Obstacle | None:
    if not inside(beyond(cell, direction), state.map.size):
        return "exit" if (cell, direction) in state.map.exits else "monolith"
    edge = inner_edge(cell, direction)
    stands = (edge in state.map._walls or edge in state.built) and edge not in state.broken
    return "wall" if stands else None


def _rivals_at(state: State, cell: Cell) -> list[int]:
    return [s for s in living_seats(state) if s != state.to_play and state.players[s].cell == cell]


def _closed(state: State, **changes: Any) -> State:
    fresh: dict[str, Any] = {"called": (), "stepped": False, "again": False}
    return replaced(
        state, turn_number=state.turn_number + 1, wounded_now=frozenset(), **fresh, **changes
    )


def is_fatal(state: State, seat: int) -> bool:
    """Would a hit kill this player?"""
    hits = state.rules.hits_to_kill
    return hits == 1 or (hits == 2 and state.players[seat].health == "wounded")


def wormhole_number(state: State, cell: Cell) -> tuple[int, int] | None:
    chains = state.map.wormholes if state.rules.numbered_wormholes else ()
    return next(
        ((k, chain.index(cell) + 1) for k, chain in enumerate(chains, 1) if cell in chain), None
    )


class Resolution:
    """One action while it is worked out: the state so far, and the announcements so far.

    With no action, it is a variant's effects that are worked out.
    """

    def __init__(self, state: State, action: Action | None) -> None:
        self.state, self.action, self.seat = state, action, state.to_play
        self.said: list[Announcement] = []

    def say(self, kind: AnnouncementKind, *, about: int | None = None, **details: Any) -> None:
        seat = self.seat if about is None else about
        self.said.append(Announcement(seat, self.action, kind, effect=not self.action, **details))

    def judge(self, seats: Iterable[int]) -> None:
        """End the game if one of these seats has won."""
        state = self.state
        winner = next((seat for seat in seats if state.rules.has_won(state, seat)), None)
        if state.leaving:
            self.state = replaced(state, leaving=False)
        if winner is not None:
            self.end(Announcement(winner, self.action, "won", effect=not self.action))

    def end(self, last: Announcement) -> None:
        """End the game. The last announcement is about its winner, if it has one."""
        self.said.append(last)
        self.state = _closed(self.state, winner=last.seat, over=True)

    def change(self, seat: int, **changes: Any) -> None:
        players = list(self.state.players)
        players[seat] = replaced(players[seat], **changes)
        self.state = replaced(self.state, players=tuple(players))

    def carry(self, seat: int, real: int, fakes: int) -> None:
        """Set what a player carries."""
        carried = self.state.fakes_carried
        self.state = replaced(
            self.state, fakes_carried=(*carried[:seat], fakes, *carried[seat + 1 :])
        )
        self.change(seat, treasures=real + fakes)

    def step(self, action: Action) -> None:
        self.state = replaced(self.state, stepped=True)
        game_map, player = self.state.map, self.state.players[self.seat]
        direction, start = action.direction, player.cell
        if direction and (obstacle := _obstacle(self.state, start, direction)):
            self.say(obstacle)
            if obstacle == "exit" and self.leaves():
                return
            end = start
        else:
            entered = beyond(start, direction) if direction else start
            terrain = terrain_of(game_map)
            end = terrain.drift.get(start, start) if action == SKIP else terrain.landing(entered)
            self.change(self.seat, cell=end)
            self.say(
                game_map.kind_at(end),
                carried=end != entered,
                wormhole=wormhole_number(self.state, end),
            )
        self.cell_acts(end, arrived=end != start)

    def leaves(self) -> bool:
        """At an exit, take any fakes away. Return whether enough real treasure is left."""
        state, real = self.state, real_treasures(self.state, self.seat)
        if fakes := state.fakes_carried[self.seat]:
            self.state = replaced(state, fakes_found=state.fakes_found + fakes)
            self.carry(self.seat, real, 0)
            self.say("treasure fake", count=fakes)
        enough = real >= treasures_needed(state.rules, len(state.map.treasures))
        self.state = replaced(self.state, leaving=enough)
        return enough

    def cell_acts(self, cell: Cell, *, arrived: bool) -> None:
        kind, rules = self.state.map.kind_at(cell), self.state.rules
        player = self.state.players[self.seat]
        if kind == "hospital" and player.health == "wounded":
            self.change(self.seat, health="healthy")
            self.say("healed")
        if kind == "arsenal":
            has = {name: getattr(player, name) for name in WEAPONS.values()}
            if rules.arsenal == "extra":
                gets = {name: count + arrived * getattr(rules, name) for name, count in has.items()}
            else:
                gets = {name: max(count, getattr(rules, name)) for name, count in has.items()}
            if gets != has:
                self.change(self.seat, **gets)
                self.say("rearmed")
        state = self.state
        real, fakes = state.treasures.count(cell), state.fake_treasures.count(cell)
        if not real + fakes:
            return
        if kind == "river" or state.players[self.seat].health != "healthy":
            self.say("treasure seen", count=real + fakes)
            return
        self.state = replaced(
            state,
            treasures=tuple(place for place in state.treasures if place != cell),
            fake_treasures=tuple(place for place in state.fake_treasures if place != cell),
        )
        had = real_treasures(state, self.seat), state.fakes_carried[self.seat]
        self.carry(self.seat, had[0] + real, had[1] + fakes)
        self.say("treasure taken", count=real + fakes)

    def use_weapon(self, action: Action) -> None:
        player, supply = self.state.players[self.seat], WEAPONS[action.verb]
        self.change(self.seat, **{supply: getattr(player, supply) - 1})
        cell, direction = player.cell, action.direction
        if direction is None:
            self.hit(_rivals_at(self.state, cell))
        elif action.verb == "shoot":
            end = flight(self.state, direction)
            self.hit([] if end == cell else _rivals_at(self.state, end))
        elif _obstacle(self.state, cell, direction) == "wall":
            broken = self.state.broken | {inner_edge(cell, direction)}
            self.state = replaced(self.state, broken=broken)
            self.say("wall destroyed")
        else:
            self.say("no effect")

    def hit(self, targets: list[int]) -> None:
        fresh = [seat for seat in targets if seat not in self.state.wounded_now]
        if not fresh:
            self.say("no effect" if targets else "miss")
            return
        killed = tuple(seat for seat in fresh if is_fatal(self.state, seat))
        if wounded := tuple(seat for seat in fresh if seat not in killed):
            self.say("wounded", victims=wounded)
        if killed:
            self.say("killed", victims=killed)
        for seat in fresh:
            self.wound(seat)

    def wound(self, seat: int) -> None:
        """Wound or kill a player, whose hit has been announced. They drop what they carry."""
        state, victim = self.state, self.state.players[seat]
        real, fakes, dies = (
            real_treasures(state, seat),
            state.fakes_carried[seat],
            is_fatal(state, seat),
        )
        self.state = replaced(
            state,
            treasures=tuple(sorted(state.treasures + (victim.cell,) * real)),
            fake_treasures=tuple(sorted(state.fake_treasures + (victim.cell,) * fakes)),
            wounded_now=state.wounded_now if dies else state.wounded_now | {seat},
        )
        self.change(seat, health="dead" if dies else "wounded")
        if victim.treasures:
            self.carry(seat, 0, 0)
            self.say("treasure dropped", about=seat, count=victim.treasures)
