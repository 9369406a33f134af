"""The `labwidget` command."""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from . import __version__

FIRST_NOTEBOOK = "labyrinth.ipynb"


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    parser = argparse.ArgumentParser(prog="labwidget", description="Playable mazes in a notebook.")
    parser.add_argument("--version", action="version", version=f"labwidget {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="copy the notebooks to a folder and open JupyterLab there",
        description="Copy the notebooks to FOLDER and open JupyterLab there. "
        "A notebook that is already there is never replaced.",
    )
    lab.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=Path("labwidget-notebooks"),
        help="default: %(default)s",
    )
    lab.add_argument("--port", type=int, help="default: the first free one from 8888")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    options = parser.parse_args(arguments)

    if importlib.util.find_spec("jupyterlab") is None:
        parser.exit(1, 'JupyterLab is not installed. Add it with: pip install "jupyterlab>=4.2"\n')
    folder = options.folder.expanduser()
    try:
        _copy_notebooks(folder)
    except OSError as error:
        parser.exit(1, f"Cannot put the notebooks in {folder}: {error.strerror}. Pick another.\n")
    _become(_lab_command(folder, options.port, browser=not options.no_browser))


def _shipped_notebooks() -> Path:
    """Inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def _copy_notebooks(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted(_shipped_notebooks().glob("*.ipynb")):
        target = folder / source.name
        if not os.path.lexists(target):
            shutil.copyfile(source, target)
            print(f"Copied {target}", flush=True)
        elif not target.is_file() or target.read_bytes() != source.read_bytes():
            print(
                f"Kept your {target}. For a fresh copy, rename it and run this again.", flush=True
            )


def _lab_command(folder: Path, port: int | None, *, browser: bool) -> list[str]:
    folder = folder.resolve()
    command = [sys.executable, "-m", "jupyterlab", str(folder / FIRST_NOTEBOOK), "--ip=127.0.0.1"]
    command += [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
    ]
    if port is not None:
        command.append(f"--port={port}")
    if not browser:
        command.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # as in a container, where there is no other user
    return command


def _become(command: list[str]) -> NoReturn:
    """Hand this process over, so that Ctrl+C and signals reach JupyterLab itself."""
    if os.name == "nt":  # whose exec returns to the prompt at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
