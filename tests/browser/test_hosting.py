"""Games on three separate browsers, with a reload and a killed server in the middle."""

import json
import shutil
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import labwidget as lw
from labwidget import paper, sliding
from labwidget.core import saves
from scripts.jupyterlab import launch

from ..hosting.command import HostProcess
from ..promises.test_promises import HERE, read
from . import layout
from .conftest import THRIFTY
from .player import POSITION, Player

PHONE = {"viewport": {"width": 380, "height": 740}}


class Guest(Player):
    def __init__(self, page):
        super().__init__(SimpleNamespace(page=page, run=None, value=None), view=1)
        self.shell = page.locator("[data-labwidget=guest]")
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.message))

    def press(self, name):
        self.shell.get_by_role("button", name=name).first.click()

    def sit(self, name, role):
        self.shell.get_by_role("textbox", name="Your name").fill(name)
        self.shell.locator(f'[data-role="{role}"] button').first.click()
        expect(self.shell.locator(f'[data-role="{role}"]')).to_contain_text(name)

    def setting(self, label, value):
        self.shell.get_by_role("combobox", name=label, exact=True).select_option(value)


@pytest.fixture
def guests(browser):
    """Three browsers. The second is as narrow as a phone."""
    with ExitStack() as stack:
        three = [stack.enter_context(launch(browser.browser_type, *THRIFTY)) for _ in range(3)]
        pages = [
            each.new_page(reduced_motion="reduce", **(PHONE if k == 1 else {}))
            for k, each in enumerate(three)
        ]
        for page in pages:
            page.set_default_timeout(60_000)
        made = [Guest(page) for page in pages]
        yield made
        assert [guest.errors for guest in made] == [[], [], []]


@pytest.fixture
def server_process(tmp_path):
    with HostProcess(tmp_path / "games") as running:
        yield running


def stored_game(host):
    (file,) = host.folder.glob("*.json")
    return saves.loads(json.loads(file.read_text())["saved"], "", [sliding.Game, paper.Game])


def gather(host, guests, game):
    """The first makes a game, the second types its code, and the third scans it."""
    ada, bo, cy = guests
    ada.page.goto(host.link)
    ada.press(game)
    link = ada.shell.locator("[data-invitation=join] input").input_value()
    bo.page.goto(host.link)
    bo.shell.get_by_role("textbox", name="Code").fill(link[-6:].lower())
    bo.press("Join")
    cy.page.goto(link)


def interrupt(host, reloaded, other):
    reloaded.page.reload()
    expect(reloaded.title).to_be_visible()
    host.kill()
    expect(other.shell.locator(".lw-offline")).to_contain_text("No connection")
    host.start()
    for guest in (reloaded, other):
        expect(guest.shell.locator(".lw-offline")).to_be_hidden()


def test_a_whole_sliding_game(server_process, guests):
    host, (ada, bo, cy) = server_process, guests
    gather(host, guests, "Sliding tiles")
    for label, value in {"Seats": "3", "Board": "5 × 5", "Cards each": "1"}.items():
        ada.setting(label, value)
    for seat, (guest, name) in enumerate(zip(guests, ["Ada", "Bo", "<i>Cy"], strict=True)):
        guest.sit(name, seat)
    ada.press("Start")
    expect(bo.title).to_have_text("Ada’s turn")
    for guest, (card,) in zip(guests, stored_game(host).state.cards, strict=True):
        expect(guest.card).to_contain_text(card)
        expect(guest.find(".lw-peek, .lw-sights:not(.lw-target)")).to_have_count(0)
        expect(guest.button("New game")).to_be_hidden()

    def take_turn(game):
        mover = guests[game.state.to_play]
        expect(mover.page).to_have_title("● Your turn · Sliding tiles")
        revision = int(mover.root.get_attribute("data-revision"))
        side, index, tile, to = sliding.bot("normal")(game.view(game.state.to_play))
        mover.click_turn(f"{side}-{index}", tile, to)
        for guest in guests:
            guest.at_revision(revision + 2)

    take_turn(stored_game(host))
    ada.button("Undo").click()
    bo.press("Agree")
    expect(ada.shell.locator(".lw-question")).to_contain_text("Waiting for <i>Cy.")
    cy.press("Agree")
    expect(ada.title).to_have_text("Your turn")
    take_turn(stored_game(host))
    interrupt(host, bo, ada)
    while not (game := stored_game(host)).state.over:
        take_turn(game)
    expect(guests[game.state.winner].find(".lw-laurel")).to_contain_text("You win!")
    ada.press("Play again")
    expect(cy.shell.locator('[data-role="2"]')).to_contain_text("you")


@pytest.mark.slow
def test_a_whole_paper_game_with_a_master(server_process, guests, tmp_path):
    host, (ada, bo, cy) = server_process, guests
    gather(host, guests, "Paper and pencil")
    ada.setting("Seats", "2")
    ada.shell.get_by_label("A person draws it").check()
    ada.sit("Ada", 0)
    bo.sit("Bo", 1)
    cy.sit("Cy", "master")
    expect(ada.shell).to_contain_text("The master is still drawing")
    open_map = partial(paper.Map, 4, exits=[((0, 0), "up"), ((3, 3), "down")])
    open_map(treasures=[(1, 1), (2, 2)]).save(tmp_path / "map.txt")
    cy.find("input[type=file]").set_input_files(tmp_path / "map.txt")
    expect(ada.shell).to_contain_text("Bots take the free seats")
    ada.press("Start")
    expect(cy.find(".lw-target-cell", has_text="treasure")).to_have_count(2)
    expect(cy.find(".lw-cover:visible")).to_have_count(0)

    expect(bo.title).to_have_text("Ada’s turn")  # and Bo draws meanwhile
    bo.button("Draw").click()
    bo.find('[data-tool="hospital"]').click()
    bo.find(".lw-notepad svg[role=application]").click(position={"x": 60, "y": 150})
    drawn = bo.find(".lw-notepad .lw-by-hand > g")
    expect(drawn).not_to_have_count(0)
    for turn in range(200):
        if (game := stored_game(host)).state.over:
            break
        if turn == 2:
            interrupt(host, bo, ada)
            expect(drawn).not_to_have_count(0)
        seat, state = game.state.to_play, game.state
        # The starts are random, so Bo may have picked a treasure up.
        left = open_map(treasures=state.treasures or [(1, 1)])
        mover, problem = guests[seat], left.problem(state.players[seat].cell)
        expect(mover.title).to_have_text("Your turn")
        revision = int(mover.root.get_attribute("data-revision"))
        call = "skip"
        if seat == 0:
            problem._start = problem.start._replace(has_treasure=state.players[0].treasures > 0)
            call = problem.calls(lw.search.bfs(problem))[0]
        mover.find(f'[data-call="{call}"]').click()
        mover.at_revision(revision + 1)
        if not stored_game(host).state.over:
            mover.find('[data-call="end"]').click()
            mover.at_revision(revision + 2)
    expect(bo.title).to_have_text("Ada wins!")
    expect(bo.find(".lw-target-cell")).to_have_count(16)


@pytest.mark.slow
def test_what_a_guests_browser_stored_still_leads_to_the_seat(browser, tmp_path):
    folder = shutil.copytree(HERE / "hosted", tmp_path / "games")
    with HostProcess(folder) as host, browser.new_page(bypass_csp=True, **layout.PHONE) as page:
        guest = Guest(page)
        page.goto(host.link)
        page.evaluate("items => Object.assign(localStorage, items)", read("v1-guest-storage.json"))
        page.reload()
        guest.press("Back to game BCDFGH")
        expect(guest.title).to_have_text("Your turn")
        layout.use_wide_font(page)
        guest.press("Players")
        assert layout.layout_faults(guest.shell) == []
        page.goto(host.link)
        guest.press("Paper and pencil")
        expect(guest.shell.get_by_role("textbox", name="Your name")).to_have_value("Bo")
        layout.use_wide_font(page)
        assert layout.layout_faults(guest.shell) == []


def test_a_shared_notebook_goes_on_while_a_cell_runs(play, guests):
    me = play(
        POSITION + "lab = lw.Labyrinth(game, players=['human'] * 2)\nlab", "room = lab.share()"
    )
    _, bo, watcher = guests
    room = me.page.locator("[data-labwidget=room]")
    bo.page.goto(room.locator('[data-invitation="1"] input').input_value())
    watcher.page.goto(room.locator("[data-invitation=watch] input").input_value())
    expect(room.locator('[data-role="1"]')).to_contain_text("connected")
    expect(bo.card).to_contain_text("rat")
    expect(me.card).to_contain_text("owl")  # with no Peek, since the other seat has gone away
    expect(watcher.find(".lw-back")).to_be_visible()
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    me.page.evaluate(
        f"code => {{ {kernel}.requestExecute({{code}}) }}",
        "import time\nlab.step()\nwhile lab.to_play: time.sleep(0.05)",
    )
    expect(bo.title).to_have_text("Your turn")
    bo.find('[data-push][aria-disabled="false"]').first.click()
    bo.button("Stay here").click()
    expect(me.title).to_have_text("Your turn")
    assert me.value("lab.game.state.turn_number") == 2
    expect(room.locator('[data-role="0"] button').last).to_have_text("New link")
    room.locator('[data-role="1"]').get_by_role("button", name="Give to a bot").click()
    expect(bo.shell).to_contain_text("You no longer have a place")
    me.run("room.close()")
    expect(watcher.shell).to_contain_text("no longer shared")
