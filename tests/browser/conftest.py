"""One JupyterLab and one Chromium for all the browser tests, and a fresh notebook for each."""

import pytest
from playwright.sync_api import expect

from scripts import jupyterlab

from .player import Player

expect.set_options(timeout=60_000)

PRELUDE = "import labwidget as lw\nfrom labwidget import sliding\n"

# These halve the work of opening a page: no address bar's pop-ups, no emulated GPU, and no second
# compilation of Pyodide. Our list of features replaces Playwright's, so it repeats what we need.
FEATURES_OFF = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    ThirdPartyStoragePartitioning
"""
THRIFTY = [
    "--disable-features=" + ",".join(FEATURES_OFF.split()),
    "--disable-gpu",
    "--js-flags=--liftoff-only",
]


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with jupyterlab.serve(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    with jupyterlab.chromium(*THRIFTY) as running:
        yield running


@pytest.fixture
def play(server, browser):
    """Run cells that show `lab`. The test fails if our bundle logs or throws an error."""
    opened, errors = [], []

    def note(text, source):
        # anywidget loads a bundle from a blob, and reports a failed render under its own name.
        if "blob:" in source or "anywidget" in text or "<svg>" in text or "attribute" in text:
            errors.append(text)

    def start(*cells, **device):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 900}, **device})
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: note(error.message, error.stack or ""))
        page.on("console", lambda m: m.type == "error" and note(m.text, m.location["url"]))
        notebook = server.open(page, [PRELUDE + cells[0], *cells[1:]])
        opened.append((notebook, context))
        player = Player(notebook)
        player.root.wait_for()
        player.errors = errors
        return player

    yield start
    for notebook, context in opened:
        notebook.shut_down()
        context.close()
    assert errors == []
