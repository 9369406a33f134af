"""The generated files are up to date, and the set-up picks the right tools."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

from labwidget import cli
from labwidget.core import limits
from scripts import api, tools

from ..positions import ROOT


def test_the_committed_bundle_is_what_the_sources_build(tmp_path):
    subprocess.run([sys.executable, "-m", "scripts.bundle", tmp_path], cwd=ROOT, check=True)
    built = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    kept = {file.name: file.read_bytes() for file in (ROOT / "labwidget/static").iterdir()}
    same = built == kept  # compared apart, so that a failure does not print two bundles
    assert same, "labwidget/static is out of date. Run `make bundle`."


NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/course/*.ipynb")])


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.name)
@pytest.mark.slow
def test_a_notebook_runs_and_keeps_no_output_but_a_picture_for_github(file):
    notebook = nbformat.read(file, 4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    kept = [output.data for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [sorted(data) for data in kept] in ([], [["image/svg+xml", "text/plain"]])
    assert not any("%pip" in cell.source for cell in notebook.cells)
    nbclient.execute(notebook)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    assert "image/svg+xml" in first.outputs[0].data


PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_api_page_is_what_the_docstrings_give():
    same = api.page() == api.PAGE.read_text(encoding="utf-8")
    assert same, "docs/api.md is out of date. Run `make api`."


def test_python_in_the_manual_is_run_and_its_commands_are_real():
    commands = []
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        # test_recipes.py runs the other blocks of that one page.
        run = {"pycon", "sh", *["toml", "python"] * (page.name == "grading.md")}
        assert set(re.findall(r"(?m)^```(\w+)", text)) <= run, page
        commands += re.findall(
            r"(?m)^labwidget ((?:grade|check|autograder|host|site|serve|lab) .*)", text
        )
    assert len([cli._parser().parse_args(shlex.split(line, True)) for line in commands]) >= 3


def test_every_link_in_the_manual_and_the_notebooks_leads_somewhere():
    for page in (*PAGES, *NOTEBOOKS):
        for file, part in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if part else []
            slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert not part or part in slugs, (page, file, part)


def test_the_documented_limits_are_the_real_ones():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    for figure in (
        limits.SAVED_GAME_BYTES,
        limits.UPLOAD_BYTES,
        limits.SITE_FILES_BYTES,
        limits.MAZE_BYTES,
    ):
        assert f"| {figure // limits.MEGABYTE} MB" in page
    assert f"| {limits.HOSTED_GAMES} games of {limits.HOSTED_GAME_BYTES / 1e6} MB" in page
    assert f"| {limits.CONNECTIONS} in all, {limits.CONNECTIONS_PER_ADDRESS} from one" in page
    assert f"| {limits.MESSAGE_BYTES // 1000} KB" in page
    assert f"| {limits.NAME_LENGTH} characters" in page
    assert f"| {limits.NOTEPAD_MARKS:,} marks" in page
    assert f"| {limits.MAZE_CELLS:,} cells" in page
    assert f"| {limits.SEARCH_STATES:,} states" in page
    assert f"| {limits.RECORDED_LINES:,} lines" in page
    assert f"{limits.STUDENT_BYTES // limits.MEGABYTE} MB in {limits.STUDENT_FILES:,} files" in page


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    """Empty PATH, and record install commands instead of running them."""
    commands = []
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(tools.SETTING, raising=False)
    monkeypatch.setattr(tools, "run", lambda *command: commands.append(" ".join(command)))
    return commands


def test_chromium_comes_from_the_setting_and_then_from_path(bare_machine, monkeypatch):
    for name in ("chromium", "mine"):
        Path(f"{name}.exe" if sys.platform == "win32" else name).touch(mode=0o755)
    tools.ensure_browser()
    assert (Path(tools.find_chromium()).stem, bare_machine) == ("chromium", [])
    monkeypatch.setenv(tools.SETTING, "mine")
    assert Path(tools.find_chromium()).stem == "mine"
    monkeypatch.setenv(tools.SETTING, "missing")
    with pytest.raises(SystemExit, match="not a program"):
        tools.find_chromium()


@pytest.mark.parametrize(
    ("ensure", "debian", "said", "command"),
    [
        (tools.ensure_browser, True, "Debian's", "chromium fonts-noto-core"),
        (tools.ensure_browser, False, "Playwright's", "playwright install chromium"),
        (tools.ensure_node, True, "Debian's", "nodejs npm"),
        (tools.ensure_node, False, "into .venv", "nodeenv"),
    ],
)
def test_a_missing_tool_is_installed_aloud(
    ensure, debian, said, command, bare_machine, monkeypatch, capsys
):
    monkeypatch.setattr(tools, "root_on_debian", lambda: debian)
    ensure()
    assert said in capsys.readouterr().out
    assert command in bare_machine[-1]


@pytest.mark.parametrize("debian", [True, False])
def test_firefox_and_webkit_are_installed_or_left_out_aloud(
    debian, bare_machine, monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(tools, "root_on_debian", lambda: debian)
    monkeypatch.setattr(tools, "_CONDA", tmp_path)
    Path("micromamba.exe" if sys.platform == "win32" else "micromamba").touch(mode=0o755)
    tools.ensure_engines()
    if debian:
        assert bare_machine[-2].endswith("firefox-esr webkit2gtk-driver xvfb")
        assert bare_machine[-1].endswith("conda-forge geckodriver")
    else:
        assert (bare_machine, capsys.readouterr().out.count("LEFT OUT")) == ([], 2)
