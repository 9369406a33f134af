"""Works out one action: what it meets, what it changes, and what the master then announces."""

from collections.abc import Iterable
from typing import Any

from ..core.cells import Cell, Direction
from ..core.values import replaced
from .actions import SKIP, WEAPONS, Action
from .announcements import Announcement, AnnouncementKind
from .maps.draft import terrain_of
from .maps.terrain import Obstacle, beyond, inner_edge, inside
from .rules import treasures_needed
from .state import State, living_seats, real_treasures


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


def closed(state: State, **changes: Any) -> State:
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
        self.state = closed(self.state, winner=last.seat, over=True)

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
