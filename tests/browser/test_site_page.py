"""The front page around the widgets: its bar, its keys and its course."""

import re

import pytest
from playwright.sync_api import expect

from labwidget.core import limits

from ..mazes.layouts import picture, sheet
from ..mazes.samples import maze
from ..mazes.test_symbols import GAPS
from ..search.test_graph_files import GRAPHML
from . import layout
from .axe import serious_faults
from .experimenter import Experimenter
from .test_lab_open import choose, drop, verdict
from .visiting import copy_link

WINDOWS = [
    *((width, 720) for width in (320, 390, 739, 740, 979, 980, 1329, 1330, 1366, 1920)),
    *((320, 400), (568, 320), (780, 360), (1366, 479), (1366, 480)),
]

ROOM = """game => {
    const probe = game.appendChild(document.createElement("div"));
    probe.style.height = "var(--lw-page-room)";
    const height = probe.offsetHeight;
    probe.remove();
    return {...game.getBoundingClientRect().toJSON(), height};
}"""


def expect_the_rest_of_the_window(page):
    """Check that the game's room begins under all that is above it, and ends with the window."""
    width, height = page.viewport_size.values()
    page.wait_for_function(f"({ROOM})(game).top + ({ROOM})(game).height === {height}")
    room = page.locator("#game").evaluate(ROOM)
    assert (room["left"], room["width"]) == (0, width)
    return room["top"]


@pytest.mark.slow
def test_the_bar_is_slim_at_every_width_and_the_game_has_the_rest(visit):
    me = visit()
    page, bar = me.page, me.page.locator("#top header")
    expect(me.title).to_have_text("Your turn")
    layout.use_wide_font(page)
    page.locator("#brand b").evaluate("title => title.textContent = 'A very long title '.repeat(9)")

    def places():
        found = []
        for width, height in WINDOWS:
            page.set_viewport_size({"width": width, "height": height})
            slim = 36 if height < 480 else 44
            assert bar.bounding_box() == {"x": 0, "y": 0, "width": width, "height": slim}
            dated = width < 740 and page.locator("#daily").is_visible()
            assert (expect_the_rest_of_the_window(page) > slim) == dated
            faults = layout.layout_faults(page.locator("#top"))
            assert [fault for fault in faults if "A very long title" not in fault] == [], width
            found.append([tab.bounding_box() for tab in page.locator("nav a").all()])
            assert min(box["width"] for box in found[-1]) >= 44
        return found

    before = places()
    page.get_by_role("link", name="Daily puzzle").click()
    expect(page.locator("#daily strong")).to_be_visible()
    assert places() == before
    page.clock.set_fixed_time("2099-01-01T12:00:00Z")
    expect(page.get_by_role("button", name="Today’s puzzle")).to_be_visible()
    assert places() == before


@pytest.mark.slow
def test_a_notice_takes_its_height_from_the_game(visit):
    me = visit(**layout.PHONE)
    page = me.page
    expect(me.title).to_have_text("Your turn")
    page.locator("#more").click()
    assert serious_faults(page.locator("#top")) == []
    page.keyboard.press("Escape")
    copy_link(me)
    expect(page.locator("#menu")).to_be_hidden()
    notice = page.locator("#messages > div").bounding_box()
    assert expect_the_rest_of_the_window(page) >= int(notice["y"] + notice["height"])
    page.locator("#messages").get_by_role("button", name="Close").click()
    assert expect_the_rest_of_the_window(page) == 44


@pytest.mark.slow
def test_the_lab_opens_a_picture_and_a_sheet(visit):
    me = Experimenter(visit("#lab").notebook)
    me.expect_costs("51", "25")
    choose(me, "maze.png", picture(GAPS, "PNG", 12.4, 5))
    expect(verdict(me)).to_have_text("A maze of 5×7. The cheapest path costs 8.")
    me.button("Open").click()
    me.expect_costs("8", "8")
    choose(me, "maze.xlsx", sheet(maze("S.#./..../#..G"), filled=True))
    expect(verdict(me)).to_have_text("A maze of 3×4. The cheapest path costs 5.")
    me.button("Open").click()
    me.expect_costs("5", "5")


@pytest.mark.slow
def test_the_lab_opens_graphml(visit):
    me = Experimenter(visit("#lab").notebook)
    me.expect_costs("51", "25")
    drop(me, "roads.graphml", GRAPHML)
    expect(verdict(me)).to_have_text("A graph of 3 nodes. The cheapest path costs 7.")


def test_keys_reach_the_game_with_no_click_unless_the_visitor_is_elsewhere(visit):
    me = visit()
    page, keys = me.page, me.page.keyboard
    expect(me.title).to_have_text("Your turn")
    page.evaluate(
        """() => {
            window.heard = [];
            game.addEventListener("keydown", ({key, target}) => {
                if (target.closest("[data-labwidget]")) heard.push(key);
            }, {capture: true});
        }"""
    )

    def is_heard(key="ArrowDown"):
        keys.press(key)
        return page.evaluate("heard.splice(0)") == [key]

    assert is_heard()
    assert me.root.evaluate("root => root.contains(document.activeElement)")
    page.locator("#brand").click()
    keys.press("Tab")
    expect(page.get_by_role("link", name="Sliding tiles")).to_be_focused()
    assert not is_heard("r")
    keys.press("Enter")
    assert is_heard()

    copy_link(me)
    page.get_by_label("Link", exact=True).focus()
    assert not is_heard("r")
    page.locator("#messages").get_by_role("button", name="Close").click()
    assert is_heard()
    page.locator("#brand").click()
    assert is_heard()

    page.get_by_role("link", name="Paper and pencil").click()
    me.button("Step up").wait_for()
    keys.press("ArrowUp")
    expect(me.find(".lw-log")).to_contain_text("You stepped up")
    page.evaluate("heard.length = 0; scrollTo(0, innerHeight)")
    before = page.evaluate("scrollY")
    assert not is_heard("ArrowUp")
    page.wait_for_function(f"scrollY < {before}")


@pytest.mark.slow
def test_the_course_is_a_numbered_path_whose_pictures_wait_for_a_scroll(visit, host):
    me = visit()
    page, steps = me.page, me.page.locator("#course > li")
    expect(me.title).to_have_text("Your turn")
    assert [path for path, _ in host.sent if "/picture-" in path] == []
    page.get_by_role("link", name="Lessons").click()
    expect(steps.first).to_be_in_viewport()
    expect(steps.locator(".number")).to_have_text(list("123456789"))
    expect(steps.nth(1).locator("strong")).to_have_text("Costs")
    expect(steps.last.locator("strong")).to_have_text("<img src=x> Costs")
    others = [
        "A short tour",
        "Labyrinth",
        "A lecture on search",
        "Paper Labyrinth",
        "The path-finding lab",
        "Invent a variant",
    ]
    expect(page.locator("#others strong")).to_have_text(others)
    assert ".ipynb" not in page.locator("#below").inner_text()

    drawn = set()
    for item in page.locator("#below section a").all():
        item.scroll_into_view_if_needed()
        drawn.add(item.locator("img").evaluate("image => image.decode().then(() => image.src)"))
    assert len(drawn) == 15
    layout.use_wide_font(page)
    for width in (320, 699, 700, 1366):
        page.set_viewport_size({"width": width, "height": 720})
        assert layout.layout_faults(page.locator("#below")) == []


@pytest.mark.slow
def test_a_visitor_is_given_advice_that_needs_no_python(visit):
    me = visit()
    expect(me.title).to_have_text("Your turn")
    huge = {"name": "big.json", "mimeType": "text/plain", "buffer": bytes(limits.UPLOAD_BYTES + 1)}
    me.find("input[type=file]").set_input_files(huge)
    expect(me.find(".lw-notice")).to_have_text(re.compile(r"MB\. Choose a smaller file\.$"))
    me.page.evaluate("() => { Worker.prototype.postMessage = () => {} }")
    me.arrow("top-1").click()
    expect(me.find(".lw-notices")).to_contain_text("If nothing happens, reload the page.")
