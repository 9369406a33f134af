"""The built site, under a sub-path on a bare server, with every other host blocked."""

import datetime
import inspect
import json
import re
import threading
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

import labwidget as lw
from labwidget.site.python.wheel import Wheel
from scripts import jupyterlab

from ..positions import ROOT
from ..search import students
from . import layout
from .axe import serious_faults
from .experimenter import Experimenter, watch_a_broken_function
from .explorer import Explorer
from .player import Player
from .visiting import (
    LESSON,
    TITLE,
    cards,
    copy_link,
    items,
    play_a_turn,
    press,
    stored,
    stored_text,
    wait_for,
)


def test_the_front_page_plays_without_jupyter_and_survives_a_reload(visit, host):
    me = visit()
    play_a_turn(me)
    assert not [path for path, _ in host.sent if path.endswith(".whl") or "/build/" in path]
    assert host.missing == []
    expect(me.page).to_have_title(TITLE)
    for scheme in ("light", "dark"):
        me.page.emulate_media(color_scheme=scheme)
        assert serious_faults(me.page.locator("html")) == []

    game, log = stored(me), me.find(".lw-log").inner_text()
    assert game.history[0].state.cards[0] == lw.sliding.Game(seed=game.seed).state.cards[0]
    me.page.get_by_role("link", name="Lessons").click()
    me.page.reload()
    expect(me.find(".lw-log")).to_have_text(log, use_inner_text=True)
    expect(me.card).to_contain_text(game.state.cards[0][0])

    # The standard library is trimmed, so check that a late import, the UTF-16 codec, works.
    lw.Labyrinth(names=["Zoë", None]).game.save("mine.json")
    Path("mine.json").write_text(Path("mine.json").read_text("utf-8"), "utf-16")
    me.find("input[type=file]").set_input_files("mine.json")
    expect(me.title).to_have_text("Zoë’s turn")


def test_a_whole_game_is_won_on_the_front_page(visit):
    me = visit()
    expect(me.title).to_have_text("Your turn")
    lab = lw.Labyrinth(players=["human", "easy"], names=["Zoë", None], cards=2, seed=9)
    lab.game.save("game.json")
    me.find("input[type=file]").set_input_files("game.json")
    expect(me.title).to_have_text("Zoë’s turn")

    def advise():
        game = stored(me)
        return None if game.state.over else lw.sliding.bot("normal")(game.view(0))

    me.finish(me.click_turn, advise)
    expect(me.title).to_have_text("Zoë wins!")


def test_the_paper_game_plays_on_the_front_page_and_both_games_are_kept(visit):
    sliding = visit()
    play_a_turn(sliding)
    sliding.page.get_by_role("link", name="Paper and pencil").click()
    me = Explorer(sliding.notebook)
    me.button("New game").click()
    me.button("Classic").click()
    me.root.get_by_label("Seed").fill("3")
    me.button("Start").click()
    for way in ("left", "up", "right"):
        me.button(f"Step {way}").click()
    expect(me.log).to_contain_text("You stepped right: an arsenal.")
    me.draw("arsenal", (0, 1))
    wait_for(lambda: "0,1 ground" in stored_text(me.page, "paper"))
    me.page.reload()
    expect(me.word).to_have_text("An arsenal")
    expect(me.find(".lw-scrap")).to_have_attribute("d", re.compile("M100 0"))
    me.choose("Give up")
    me.button("Show the map").click()
    expect(me.find("[data-cell]")).to_have_count(36)
    me.page.go_back()
    expect(me.log).to_contain_text("bot pushed")


@pytest.mark.slow
def test_the_puzzle_of_the_day_is_kept_until_the_date_changes(visit):
    me = visit("#puzzle", timezone_id="Pacific/Kiritimati")
    me.page.clock.set_fixed_time("2029-01-01T11:00:00Z")  # there, it is Tuesday already
    me.page.reload()
    puzzle = lw.sliding.Puzzle.of_the_day(datetime.date(2029, 1, 2))
    expect(me.title).to_have_text("Get there in 2 turns")
    expect(me.card).to_contain_text(puzzle.target)
    me.button("Solution").click()
    expect(me.find("[data-ringed]")).to_be_visible()
    side, index, _, to = puzzle.solution[0]
    me.arrow(f"{side}-{index}").click()
    me.cell(to).click()
    expect(me.title).to_have_text("Turn 2 of 2")
    me.page.reload()
    expect(me.title).to_have_text("Turn 2 of 2")
    me.page.clock.set_fixed_time("2029-01-05T00:00:00Z")
    me.page.reload()
    expect(me.title).to_have_text("Get there in 3 turns")
    me.page.get_by_role("button", name="Back to your earlier game").click()
    expect(me.title).to_have_text("Turn 2 of 2")


def test_the_lab_runs_on_the_front_page_and_fetches_numpy_only_then(visit, host):
    page = visit().page
    page.locator("[data-push]").first.wait_for()
    assert not any("numpy" in path for path, _ in host.sent)
    page.get_by_role("link", name="Path-finding", exact=True).click()
    me = Experimenter(jupyterlab.Notebook(page))
    me.expect_costs("51", "25")
    me.button("Race").click()
    me.drag("wall", (3, 8), (0, 8))
    me.expect_costs("51", "31", "31")
    me.follow("Dijkstra")
    me.slider.fill("2")
    expect(me.said).to_contain_text("Dijkstra: It expanded (9, 1), which has the least g")
    page.reload()
    me.expect_costs("51", "31", "31")


@pytest.mark.slow
def test_a_link_opens_the_same_game_and_keeps_the_earlier_one(visit, host):
    teacher = visit(permissions=["clipboard-read", "clipboard-write"])
    teacher.button("New game").click()
    teacher.button("With a child").click()
    teacher.root.get_by_label("Player 1: name").fill("Zoë & <b>")
    teacher.button("Start").click()
    expect(teacher.title).to_have_text("Zoë & <b>’s turn")
    link = copy_link(teacher)
    assert teacher.page.evaluate("navigator.clipboard.readText()") == link

    child = visit(link.removeprefix(host.url))
    expect(child.title).to_have_text("Zoë & <b>’s turn")
    assert (stored(child).state, stored(child).table) == (
        stored(teacher).state,
        stored(teacher).table,
    )
    child.arrow("top-1").click()
    child.button("Stay here").click()
    expect(child.title).to_have_text("Grown-up’s turn")
    child.page.reload()
    expect(child.title).to_have_text("Grown-up’s turn")

    child.page.goto(link)
    expect(child.title).to_have_text("Zoë & <b>’s turn")
    child.page.get_by_role("button", name="Back to your earlier game").first.click()
    expect(child.title).to_have_text("Grown-up’s turn")


@pytest.mark.slow
def test_a_damaged_link_or_stored_game_destroys_nothing(visit):
    me = visit()
    play_a_turn(me)
    game, alert = stored(me), me.page.locator("#messages [role=alert]")
    me.page.goto(copy_link(me)[:-20])
    expect(alert).to_contain_text(
        "That link did not work, so here is a new game. Its end is missing"
    )
    assert stored(me).history == ()
    alert.get_by_role("button", name="Back to your earlier game").click()
    expect(me.find(".lw-log")).to_contain_text("bot pushed")
    assert stored(me).history == game.history

    cut = "(store, all) => all.forEach(it => store.put({...it, text: it.text.slice(0, -30)}))"
    [damaged] = [item["text"][:-30] for item in items(me.page, cut)]
    me.page.reload()
    expect(alert).to_contain_text("Your last game would not open")
    expect(alert).to_contain_text("cut short")
    play_a_turn(me)
    me.page.reload()
    with me.page.expect_download() as download:
        press(cards(me.page, "It would not open"), "Download")
    assert download.value.path().read_text("utf-8") == damaged
    expect(alert).to_have_count(0)


@pytest.mark.slow
def test_a_second_tab_does_not_destroy_the_first_tabs_game(visit, host):
    first = visit()
    play_a_turn(first)
    second = Player(jupyterlab.Notebook(first.page.context.new_page()))
    second.page.goto(host.url)
    second.button("New game").click()
    second.button("Quick").click()
    second.button("Start").click()
    expect(second.find("[data-cell]")).to_have_count(25)
    play_a_turn(second)
    first.page.bring_to_front()
    first.page.reload()
    expect(first.find("[data-cell]")).to_have_count(49)
    expect(cards(first.page)).to_have_count(2)

    # Now both play the same game.
    press(cards(first.page, "5×5"), "Open")
    expect(first.find("[data-cell]")).to_have_count(25)
    second.page.bring_to_front()
    second.find('[data-push^="left"][aria-disabled="false"]').first.click()
    second.button("Stay here").wait_for()
    first.page.bring_to_front()
    first.button("Undo").click()
    first.page.get_by_role("button", name="Switch to the other").click()
    first.button("Stay here").wait_for()
    expect(cards(first.page)).to_have_count(3)


@pytest.mark.slow
def test_it_plays_on_a_dark_phone_that_stores_nothing(visit):
    phone = {"viewport": {"width": 380, "height": 740}, "has_touch": True, "is_mobile": True}
    me = visit(color_scheme="dark", **phone)
    me.page.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new Error("blocked") }})"""
    )
    me.page.reload()
    expect(me.page.locator("#messages")).to_contain_text("will not keep the game")
    expect(me.root).to_have_attribute("data-theme", "dark")
    for _ in range(2):
        me.arrow("left-1").tap()
    me.button("Stay here").tap()
    expect(me.find(".lw-log")).to_contain_text("Blue bot pushed")
    assert me.page.evaluate("document.documentElement.scrollWidth") == 380


def test_the_front_page_fits_a_phone_while_it_loads_and_with_each_game(visit, host):
    release = threading.Event()
    host.tamper = lambda path, data: data if ".wasm" not in path or release.wait(240) else None
    me = visit(**layout.PHONE)
    page, faults = me.page, []

    def look(screen):
        faults.extend(f"{screen}: {fault}" for fault in layout.layout_faults(page.locator("body")))

    expect(page.locator("#detail")).to_contain_text("downloaded")
    layout.use_wide_font(page)
    look("loading")
    release.set()
    expect(me.title).to_have_text("Your turn")
    copy_link(me)
    look("Sliding tiles")
    for game, button in [
        ("Daily puzzle", "Solution"),
        ("Paper and pencil", "Step up"),
        ("Path-finding", "New maze"),
    ]:
        page.get_by_role("link", name=game, exact=True).click()
        me.button(button).wait_for()
        layout.use_wide_font(page)
        look(game)
    assert faults == []


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        (".wasm", lambda data: None),
        ("/python-", lambda data: data[:1000]),
        ("/python-", lambda data: bytes(len(data))),
        ("/worker-", lambda data: None),
        ("/labyrinth-", lambda data: None),
        ("pyodide.asm.js", lambda data: None),
    ],
    ids=["no engine", "short library", "blank library", "no worker", "no widget", "no loader"],
)
@pytest.mark.slow
def test_a_failed_load_says_so_and_can_be_retried(part, damage, visit, host):
    host.tamper = lambda path, data: damage(data) if part in path else data
    me = visit()
    expect(me.page.locator("#stage")).to_have_text("The game did not load")
    expect(me.page.locator("#picture svg:visible")).to_be_visible()
    host.tamper = lambda path, data: data
    me.page.get_by_role("button", name="Try again").click()
    expect(me.title).to_have_text("Your turn")


@pytest.mark.slow
def test_the_picture_and_true_progress_show_while_python_downloads(visit, host, site):
    release = threading.Event()
    host.tamper = lambda path, data: data if ".wasm" not in path or release.wait(60) else None
    me = visit()
    [library], engine = site.glob("front/python-*"), site / "lite/static/pyodide/pyodide.asm.wasm"
    share = library.stat().st_size / (library.stat().st_size + engine.stat().st_size)
    expect(me.page.locator("#detail")).to_have_text(f"{int(share * 100)}% downloaded.")
    expect(me.page.locator("#picture svg:visible")).to_be_visible()
    release.set()
    expect(me.title).to_have_text("Your turn")


@pytest.mark.slow
def test_our_notebook_plays_saves_and_loads_in_jupyterlite(visit, host):
    me = visit()
    me.page.get_by_role("link", name=re.compile("^Labyrinth")).click()
    me.notebook.wait_for_kernel()
    me.notebook.command("notebook:move-cursor-down")
    me.notebook.command("notebook:run-cell")
    play_a_turn(me)
    me.run("lab.game.save('game.json')\nlab.step()\nlab.game.save('game.json')")
    assert me.value("lw.load('game.json').history == lab.game.history")
    me.run("lab.game = lw.sliding.Game(size=5)")
    expect(me.find("[data-cell]")).to_have_count(25)
    me.run("lab.game = lw.load('game.json')")
    expect(me.find(".lw-log [data-kind=pushed]")).to_have_count(3)
    in_browser = "async () => (await jupyterapp.serviceManager.contents.get('')).content"
    names = [entry["name"] for entry in me.page.evaluate(in_browser)]
    assert sorted(names) == [
        "course",
        "game.json",
        "intro.ipynb",
        "labyrinth.ipynb",
        "lecture.ipynb",
        "paper.ipynb",
        "pathfinding.ipynb",
        "variants.ipynb",
        "week 1",
    ]

    me.notebook.command("notebook:run-all-cells")
    assert me.value("[demo.rules.steps, explorer.__name__]") == [2, "explorer"]

    # The guard sees the kernel's requests too: here, one to our own server by another name.
    alias = host.url.replace("127.0.0.1", "localhost")
    assert visit.strangers == []
    with pytest.raises(RuntimeError):
        me.run(f"import pyodide.http\nawait pyodide.http.pyfetch({alias!r})")
    assert set(visit.strangers) == {alias}
    visit.strangers.clear()


# Runs the site's copy of each notebook in one kernel, with a fresh namespace for each.
RUN_THE_COURSE = """
import glob, json
from IPython.utils.capture import capture_output

def run_all():
    for name in ["intro.ipynb", *sorted(glob.glob("course/*.ipynb"))]:
        names = {}
        for cell in json.load(open(name, encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                with capture_output():
                    exec("".join(cell["source"]), names)
        yield name
"""


@pytest.mark.slow
def test_the_lab_stops_an_endless_loop_and_the_course_runs_in_jupyterlite(visit):
    notebook = visit("lite/notebooks/index.html?path=pathfinding.ipynb").notebook
    notebook.wait_for_kernel()
    notebook.command("notebook:run-all-cells")
    notebook.page.locator("[data-labwidget][data-position]").first.wait_for()
    notebook.run(inspect.getsource(students))
    watch_a_broken_function(Experimenter(notebook))

    notebook.run(RUN_THE_COURSE)
    assert len(notebook.value("list(run_all())")) == 9
    assert notebook.value("__import__('labwidget').course.check('octile', max).passed") is False


@pytest.mark.slow
def test_the_footer_leads_to_the_licence_of_all_that_the_site_ships(visit, site):
    page = visit(viewport={"width": 380, "height": 740}).page
    page.get_by_role("link", name="Licences").click()
    page.wait_for_url("**/licences.html")
    names = set(page.locator("summary b").all_text_contents())
    wheels = {Wheel.read(file).name for file in site.glob("lite/static/pyodide/*.whl")}
    assert names > wheels | {"jupyterlab-widgets", "@lumino/widgets", "@jupyter-widgets/base"}
    for name, words in {
        "labwidget": (ROOT / "LICENSE").read_text("utf-8"),
        "Pyodide": "Mozilla Public License Version 2.0",
        "CPython": "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "numpy": "NumPy Developers",
        "jupyterlite-core": "Redistribution and use",
        "react": "Permission is hereby granted",
        "schoolkit": "no licence text",
    }.items():
        entry = page.locator(f"details:has(b:text-is('{name}'))")
        entry.locator("summary").click()
        expect(entry).to_contain_text(words, use_inner_text=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    assert serious_faults(page.locator("html")) == []
    page.get_by_role("link", name=f"Back to {TITLE}").click()
    expect(page).to_have_title(TITLE)


def test_the_site_has_no_solutions(site):
    [wheel] = site.glob("lite/static/pyodide/labwidget-*.whl")
    published = [*map(str, site.glob("lite/files/**/*")), *zipfile.ZipFile(wheel).namelist()]
    assert [name for name in published if re.search("(?<!re)solution", name)] == []


@pytest.mark.slow
def test_a_teachers_lesson_runs_and_a_student_can_get_its_new_version(visit, host, second_edition):
    me = visit(viewport={"width": 380, "height": 740}, color_scheme="dark")
    page = me.page
    page.get_by_role("link", name="<img src=x> Costs").click()
    me.notebook.run_all()
    expect(page.locator(".jp-OutputArea-output")).to_have_text("total 52.0")
    assert page.locator(".jp-Notebook").bounding_box()["width"] > 340
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    me.notebook.command("docmanager:save")

    assert not [path for path, _ in host.sent if "/lw_" in path]  # they wait for an import
    assert me.notebook.run("import lw_frames; print(lw_frames.ANSWER)").strip().endswith("42")

    host.folder = second_edition
    page.reload()
    expect(page.locator(".jp-Notebook")).to_contain_text("First edition")
    page.get_by_role("button", name="Open it, and keep mine").dblclick()
    expect(page.locator(".jp-Notebook:visible")).to_contain_text("Second edition")
    read = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
    assert "total 52.0" in json.dumps(page.evaluate(read, LESSON.replace(".", " (my copy).")))

    # The link back saves first, even what was typed while an earlier save was under way.
    expect(page.locator("#lw-bar")).to_have_attribute("data-state", "done")  # the page is settled
    page.locator(".jp-CodeCell .cm-content").click()
    page.keyboard.type("#typed")
    expect(page.locator(".jp-CodeCell")).to_contain_text("#typed")
    page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty = false")
    expect(page.locator("#lw-bar button")).to_be_hidden()
    page.locator("#lw-bar a").click()
    page.get_by_role("link", name="<img src=x> Costs").click()
    expect(page.locator(".jp-Notebook:visible")).to_contain_text("#typed")


@pytest.mark.slow
def test_all_of_a_lessons_card_can_be_pressed(visit):
    page = visit().page
    for card in page.locator("#course a").all():
        box = card.bounding_box()
        for across, down in [(0.2, 0.25), (0.2, 0.75), (0.8, 0.25), (0.8, 0.75)]:
            position = {"x": box["width"] * across, "y": box["height"] * down}
            card.click(position=position, trial=True, timeout=60_000)
