"""The front page keeps a visitor's work, whatever replaces it and whenever they reload."""

import datetime
import json
import re

import pytest
from playwright.sync_api import expect

import labwidget as lw

from ..promises.test_browser_storage import holds
from ..promises.test_promises import read
from . import layout
from .axe import serious_faults
from .experimenter import Experimenter
from .visiting import cards, copy_link, items, play_a_turn, press, stored, wait_for

pytestmark = pytest.mark.slow

FILL_UP = """() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (item) {
        if (!window.full) return put.call(this, item);
        const error = new DOMException("", "QuotaExceededError");
        Object.defineProperty(this.transaction, "error", {value: error});
        this.transaction.abort();
    };
    window.full = true;
}"""


def go_to(page, tab):
    page.locator("nav").get_by_role("link", name=tab).click()


def begin_a_map(me):
    me.button("New game").click()
    me.root.get_by_label("Who makes the map").select_option("A person")
    me.root.get_by_label("The master’s name").fill("Ada")
    me.button("Start").click()
    me.button("Draw the map").click()
    me.button("Random").click()
    expect(me.find(".lw-verdict")).to_contain_text("A fair map")


def test_a_replaced_or_deleted_game_comes_back_after_a_reload(visit):
    me = visit()
    page, messages = me.page, me.page.locator("#messages")
    expect(me.title).to_have_text("Your turn")
    expect(cards(page)).to_have_count(0)
    page.evaluate("() => { navigator.storage.persist = async () => window.persisted = true }")
    play_a_turn(me)
    assert page.evaluate("window.persisted")
    first = stored(me)

    copy_link(me)
    me.button("New game").click()
    me.button("Quick").click()
    me.button("Start").click()
    expect(me.find("[data-cell]")).to_have_count(25)
    expect(messages).to_be_empty()
    page.reload()
    expect(me.find("[data-cell]")).to_have_count(25)
    expect(cards(page)).to_have_count(1)
    me.button("New game").click()
    me.button("Back to the last game").click()
    expect(me.find("[data-cell]")).to_have_count(49)

    cards(page).get_by_role("button", name="Delete").dblclick()
    expect(cards(page)).to_contain_text("Deleted")
    expect(me.find(".lw-log")).not_to_contain_text("pushed")
    page.reload()
    page.get_by_text("Deleted (1)").click()
    press(page, "Restore")
    with page.expect_download() as download:
        press(cards(page), "Download")
    assert lw.load(download.value.path()).history == first.history
    press(cards(page), "Open")
    expect(me.find(".lw-log")).to_contain_text("bot pushed")

    page.evaluate(FILL_UP)
    me.button("Undo").click()
    expect(messages).to_contain_text("storage is full")
    page.evaluate("window.full = false")
    me.button("Redo").click()
    expect(messages).to_be_empty()


def test_the_daily_puzzle_keeps_its_solve_and_notices_midnight(visit):
    me = visit("#puzzle", timezone_id="UTC")
    page, line = me.page, me.page.locator("#daily")
    page.clock.set_fixed_time("2029-01-01T23:50:00Z")
    page.reload()
    expect(line).to_have_text(re.compile("^Monday,? 1 January 2029$"))
    solution = lw.sliding.Puzzle.of_the_day(datetime.date(2029, 1, 1)).solution
    for number, (side, index, tile, to) in enumerate(solution):
        expect(me.title).to_contain_text(f"Turn {number + 1}" if number else "Get there")
        me.click_turn(f"{side}-{index}", tile, to)
    expect(me.title.first).to_have_text("Solved in par!")
    me.button("Next puzzle").first.click()
    expect(line).to_contain_text("This is not the daily puzzle.")
    me.find('[data-push^="top"][aria-disabled="false"]').first.click()
    me.button("Stay here").wait_for()
    go_to(page, "Paper and pencil")
    me.button("Step up").wait_for()
    go_to(page, "Daily puzzle")
    me.button("Stay here").wait_for()
    page.reload()
    me.button("Stay here").wait_for()
    expect(cards(page, "Daily puzzle, 1 Jan 2029")).to_contain_text("Solved in")

    press(line, "Today’s puzzle")
    expect(me.title.first).to_have_text("Solved in par!")
    page.clock.set_fixed_time("2029-01-02T00:00:01Z")
    press(line, "Today’s puzzle")
    expect(line).to_have_text(re.compile("^Tuesday,? 2 January 2029$"))
    expect(me.title).to_have_text("Get there in 2 turns")
    expect(cards(page)).to_have_count(2)


def test_a_failed_download_stops_nothing_and_the_lab_survives_a_reload(visit, host):
    host.tamper = lambda path, data: None if "/paper-" in path or "numpy" in path else data
    game = visit()
    page, messages = game.page, game.page.locator("#messages")
    expect(game.title).to_have_text("Your turn")
    for tab in ("Paper and pencil", "Path-finding"):
        go_to(page, tab)
        expect(messages).to_contain_text(f"{tab} did not open")
    assert page.url == host.url
    play_a_turn(game)
    host.tamper = lambda path, data: data
    press(messages, "Try again")

    me = Experimenter(game.notebook)
    me.expect_costs("51", "25")
    me.button("Race").click()
    me.drag("wall", (3, 8), (0, 8))
    me.expect_costs("51", "31", "31")
    me.drag("wall", (16, 0), (16, 1))
    me.slider.fill("7")
    wait_for(lambda: any('"position": 7' in (item["extra"] or "") for item in items(page)))
    page.reload()
    expect(me.root).to_have_attribute("data-position", "7")
    me.button("Undo").click()
    me.expect_costs("51", "31", "31")
    me.button("Undo").click()
    me.expect_costs("51", "25", "25")
    expect(cards(page, "Maze, 17×15")).to_have_count(1)
    go_to(page, "Paper and pencil")
    game.button("Step up").wait_for()


def test_a_reload_on_a_phone_shows_the_same_game_and_the_map_being_drawn(visit):
    me = visit("#paper", **layout.PHONE)
    page = me.page
    me.button("Step up").click()
    page.locator("#more").click()
    page.locator("#menu").get_by_role("link", name="Lessons").click()
    expect(page.locator("#notebooks")).to_be_in_viewport()
    page.reload()
    expect(me.find(".lw-log")).to_contain_text("You stepped up")
    assert page.evaluate("scrollY") == 0

    begin_a_map(me)
    page.reload()
    expect(cards(page, "Unfinished map")).to_contain_text("Ada is drawing it")
    me.button("Finish drawing the map").click()
    me.button("Go on drawing").click()
    expect(me.find(".lw-verdict")).to_contain_text("A fair map")


def test_all_that_earlier_releases_stored_is_listed(visit):
    me = visit(**layout.PHONE)
    page = me.page
    expect(me.title).to_have_text("Your turn")
    old, new = read("v1-local-storage.json"), read("v2-library.json")
    items(page, "store => store.clear()")
    page.evaluate("old => { Object.assign(localStorage, old) }", old)
    page.reload()
    me.button("Stay here").wait_for()
    press(page, "Show all 12")
    go_to(page, "Path-finding")
    Experimenter(me.notebook).expect_costs("51", "31")
    expect(cards(page, "It would not open")).to_have_count(4)
    expect(cards(page).locator("img")).to_have_count(8)
    texts = [item["text"] for item in items(page)]  # A game that was opened has today's version.
    assert len(texts) == len(old)
    for text in {*old.values()} - {*texts}:
        assert any(holds(each, text) for each in {*texts} - {*old.values()})
    assert old.keys().isdisjoint(page.evaluate("Object.keys(localStorage)"))
    assert serious_faults(page.locator("html")) == []
    layout.use_wide_font(page)
    assert layout.layout_faults(page.locator("body")) == []

    items(page, f"store => {{ store.clear(); {json.dumps(new)}.forEach(it => store.put(it)) }}")
    page.goto(page.url.removesuffix("#lab") + "#paper")
    page.reload()
    expect(me.find(".lw-log")).to_contain_text("You stepped")
    expect(cards(page)).to_have_count(sum(item["work"] and not item["deleted"] for item in new))


def test_jupyterlite_saves_a_notebook_without_being_asked(visit):
    page = visit("lite/notebooks/index.html?path=intro.ipynb").page
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.type("my_answer = 42")
    saved = """async () => JSON.stringify(
        await jupyterapp.serviceManager.contents.get("intro.ipynb", {content: true})
    ).includes("my_answer = 42")"""
    wait_for(lambda: page.evaluate(saved), seconds=60)  # JupyterLab's own interval is 120
    page.reload()
    expect(page.locator(".jp-Notebook")).to_contain_text("my_answer = 42")
