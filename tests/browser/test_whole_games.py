"""A whole game against a bot in JupyterLab: by mouse, by keys and by touch."""

import pytest
from playwright.sync_api import expect

GAME = "lab = lw.Labyrinth(players=['human', 'easy'], cards=2, seed={})\nlab"
SHORT, LONG = GAME.format(9), GAME.format(3)  # 9 turns and 27


@pytest.mark.parametrize(
    "game", [SHORT, pytest.param(LONG, marks=pytest.mark.slow)], ids=["9 turns", "27 turns"]
)
def test_a_game_is_won_by_clicks_and_played_again(play, game):
    me = play(game)
    me.finish(me.click_turn)
    expect(me.title).to_have_text("You win!")
    assert me.value("lab.winner") == 0
    assert me.value("[s.turn for s in lab.game.history if s.seat == 1]") != []
    me.find(".lw-laurel").get_by_role("button", name="Play again").click()
    expect(me.title).to_have_text("Your turn")
    assert me.value("[lab.winner, lab.game.state.cards_left, lab.game.history]") == [
        None,
        [2, 2],
        [],
    ]


@pytest.mark.slow
def test_a_game_is_won_by_keys_and_the_notebook_takes_none_of_them(play):
    me = play(LONG, "pass", reduced_motion="reduce")
    press = me.page.keyboard.press
    # Round the board, clockwise.
    onward = {"top": "ArrowRight", "right": "ArrowDown", "bottom": "ArrowLeft", "left": "ArrowUp"}

    def take_turn(arrow, tile, to):
        me.turn_spare(tile, lambda: press("r"))
        press("ArrowDown")
        for _ in range(12):
            if me.focused("data-push") != arrow:
                press(onward[me.focused("data-push").split("-")[0]])
        assert me.focused("data-push") == arrow
        press("Enter")
        row, col = map(int, me.focused("data-cell").split(","))
        for key, times in [("ArrowDown", to[0] - row), ("ArrowRight", to[1] - col)]:
            back = {"ArrowDown": "ArrowUp", "ArrowRight": "ArrowLeft"}[key]
            for _ in range(abs(times)):
                press(key if times > 0 else back)
        press("Enter")

    me.root.focus()
    press("Tab")
    assert me.focused("data-spare")
    for key in "abdd":
        press(key)
    me.run("first = lab")
    press("Shift+Enter")
    me.finish(take_turn)
    assert me.value("lab is first")
    expect(me.title).to_have_text("You win!")
    expect(me.find(".lw-laurel .lw-main")).to_be_focused()
    press("Enter")
    expect(me.title).to_have_text("Your turn")
    expect(me.root).to_be_focused()
    assert me.page.evaluate("jupyterapp.shell.currentWidget.content.widgets.length") == 2
    press("Control+s")  # the notebook still handles saving
    me.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    assert "image/svg+xml" in me.notebook.path.read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_game_is_won_by_touch_on_a_tablet(play):
    me = play(LONG, has_touch=True, is_mobile=True, viewport={"width": 768, "height": 1200})
    me.arrow("top-1").wait_for()
    targets = 'button:visible, input:visible, .lw-spare, .lw-cell, [data-state="on"]'
    small = me.find(targets).evaluate_all(
        """all => all.filter(each => {
            const box = each.getBoundingClientRect();
            return Math.min(box.width, box.height) < 43.9;
        }).map(each => each.outerHTML)"""
    )
    assert small == []

    def take_turn(arrow, tile, to):
        revision = me.root.get_attribute("data-revision")
        me.arrow(arrow).tap()
        expect(me.arrow(arrow)).to_have_attribute("data-state", "previewed")
        me.turn_spare(tile, me.button("Turn tile").tap)
        assert me.value("lab.scene['revision']") == int(revision)
        me.arrow(arrow).tap()
        me.cell(to).tap()

    me.finish(take_turn)
    expect(me.title).to_have_text("You win!")
