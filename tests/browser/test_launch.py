"""The way in that the README gives: `labwidget lab`, Shift+Enter, and a turn."""

import sys
from pathlib import Path

from playwright.sync_api import expect

from scripts import jupyterlab

from .player import Player


def test_labwidget_lab_opens_a_notebook_that_plays(browser, tmp_path):
    command = [str(Path(sys.executable).with_name("labwidget")), "lab", "my games", "--no-browser"]
    with jupyterlab.serve(tmp_path, command) as server, browser.new_context() as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.goto(f"{server.url}?token={server.token}")
        notebook = jupyterlab.Notebook(page)
        notebook.wait_for_kernel()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        me = Player(notebook)
        me.arrow("top-3").click()
        me.button("Stay here").click()
        expect(me.find(".lw-log")).to_contain_text("Blue bot pushed")
        assert server.folder == tmp_path / "my games"
    assert "Error:" not in (tmp_path / "server.log").read_text().partition("is running at")[0]
