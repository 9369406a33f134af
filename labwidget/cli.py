"""The `labwidget` command."""

import argparse
import importlib.util
import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NoReturn, get_args

from . import __version__
from .core import files
from .core.errors import LabError
from .core.resources import shipped
from .core.wording import join_words
from .hosting.address import LOOPBACK, Address
from .search.registry import GRADABLE, Optimal
from .search.styles.detection import STYLES
from .site import server

FIRST_NOTEBOOK = "labyrinth.ipynb"

_HINTS = {"site": "Put --notebooks before your folder, and --with before each package."}
_EXTRAS = {
    "lab": ["jupyterlab"],
    "host": ["filelock", "segno", "websockets"],
    "site": ["jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "pip"],
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options, strays = parser.parse_known_args(arguments)
    if strays:
        hint = _HINTS.get(options.command, f"See labwidget {options.command} --help.")
        parser.error(f"{' '.join(strays)} was not expected. {hint}")
    try:
        for module in _EXTRAS.get(options.command, ()):
            if importlib.util.find_spec(module) is None:
                raise LabError(
                    f"{module} is not installed. Install labwidget with its `{options.command}` "
                    f'extra. In a clone, that is: pip install ".[{options.command}]"'
                )
        options.run(options)
    except LabError as error:
        parser.exit(1, f"{error}\n")
    except OSError as error:
        file = error.filename2 or error.filename or "a file"  # a failed copy names its source first
        parser.exit(1, f"Cannot use {file}: {error.strerror or error}.\n")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped.\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="labwidget", description="Playable mazes in a notebook.")
    parser.add_argument("--version", action="version", version=f"labwidget {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    about = "copy the notebooks to a folder, keeping your edits, and open JupyterLab there"
    lab = _command(commands, "lab", about)
    lab.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=_path,
        default="labwidget-notebooks",
        help="default: %(default)s",
    )
    lab.add_argument("--port", type=int, help="default: the first free one from 8888")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    lab.set_defaults(run=_lab)

    about = "build a static site, with the game as its front page and notebooks in JupyterLite"
    site = _command(commands, "site", about)
    site.add_argument("out", metavar="OUT", type=_path, help="a new folder, or one built before")
    site.add_argument(
        "--notebooks",
        metavar="FOLDER",
        type=_path,
        help="notebooks and data files to publish; default: labwidget's own",
    )
    site.add_argument(
        "--with",
        dest="packages",
        metavar="PACKAGE",
        action="append",
        default=[],
        help="a package that the notebooks import, or the path of a wheel; may be repeated",
    )
    site.add_argument("--title", default="Labyrinth", help="the front page's heading")
    site.add_argument(
        "--new-repository",
        action="store_true",
        help="build nothing, but put the notebooks in OUT with a workflow for GitHub Pages",
    )
    site.add_argument(
        "--install-from",
        metavar="URL",
        help="where that workflow gets labwidget; default: where this one came from",
    )
    site.set_defaults(run=_site)
    _add_serve(commands)
    _add_host(commands)
    _add_grade(commands)
    _add_check(commands)
    _add_autograder(commands)
    return parser


def _command(commands: Any, name: str, about: str) -> Any:
    return commands.add_parser(name, help=about, description=about, allow_abbrev=False)


def _add_serve(commands: Any) -> None:
    about = "show a built site in your browser"
    serve = _command(commands, "serve", about)
    add = serve.add_argument
    add("folder", metavar="FOLDER", type=_path, help="what `labwidget site` built")
    add("--port", type=int, default=8000, help="0 takes any free one; default: %(default)s")
    add(
        "--host",
        metavar="ADDRESS",
        default=LOOPBACK,
        help="where to listen; default: %(default)s, which only this computer can reach",
    )
    serve.set_defaults(run=lambda given: server.serve(given.folder, given.host, given.port, _say))


def _add_host(commands: Any) -> None:
    about = "serve games that people join from their own devices, by a code"
    host = _command(commands, "host", about)
    add = host.add_argument
    add("--lan", action="store_true", help="let other devices on your network in")
    add("--port", type=int, default=8123, help="0 takes any free one; default: %(default)s")
    add(
        "--games",
        metavar="FOLDER",
        type=_path,
        default="labwidget-games",
        help="where they are kept; default: %(default)s",
    )
    add("--url", help="the public address, if a proxy stands in front")
    host.set_defaults(run=_host)


def _host(options: argparse.Namespace) -> None:
    from .hosting.host import hosting

    address = Address("lan" if options.lan else LOOPBACK, options.url)
    with hosting(options.games, address, options.port, _say):
        while True:
            time.sleep(3600)


class _Once(argparse.Action):
    """Refuses a second value, where argparse would silently drop the first."""

    def __call__(self, parser: Any, given: Any, value: Any, flag: str | None = None) -> None:
        if (first := getattr(given, self.dest)) not in (None, value):
            parser.error(
                f"{flag} was given as {first} and as {value}, but takes one value. To grade "
                "several functions, list them in a file, and pass that as --assignment."
            )
        setattr(given, self.dest, value)


def _add_grade(commands: Any) -> None:
    about = "grade a class by an assignment file, or each file by one function. There is no sandbox"
    grade = _command(commands, "grade", about)
    add = grade.add_argument
    add("folder", metavar="FOLDER", type=_path, help="the submissions; with --assignment, or a zip")
    either = grade.add_mutually_exclusive_group(required=True).add_argument
    either("--assignment", metavar="FILE", type=_path, action=_Once, help="questions and points")
    either("--function", metavar="NAME", action=_Once, help="what the students named their search")
    add("--roster", metavar="FILE", type=_path, action=_Once, help="the class, for --assignment")
    add(
        "--algorithm",
        action=_Once,
        help=f"also judge the order of expansions, as {join_words(GRADABLE)}",
    )
    add(
        "--optimal",
        action=_Once,
        choices=[*get_args(Optimal), "none"],
        help="what a path must minimise; default: what --algorithm guarantees, or cost",
    )
    add(
        "--maze",
        metavar="FILE",
        type=_path,
        action="append",
        default=[],
        help="a maze of your own; may be repeated",
    )
    add("--only", action="store_true", help="try only your own mazes")
    add(
        "--skip",
        metavar="CRITERION",
        action="append",
        default=[],
        help="leave one out; may be repeated",
    )
    add(
        "--require",
        metavar="CRITERION",
        action="append",
        default=[],
        help="add an optional one: reopens",
    )
    add("--style", choices=STYLES, help="the course that it was written for; default: detected")
    add("--grid", action="store_true", help="the function takes (grid, start, goal); a wall is 1")
    add("--out", metavar="FOLDER", type=_path, default="grades", help="default: %(default)s")
    add("--seed", type=int, help="for the random mazes; default: 0")
    add("--seconds", type=float, help="the CPU time for each file; default: 20")
    add("--megabytes", type=int, help="the memory limit for each file; default: 1024")
    add("--workers", type=int, help="files at a time; default: one for each core, up to 8")
    grade.set_defaults(run=_grade)


def _add_check(commands: Any) -> None:
    about = "mark your own work by an assignment file, before you hand it in"
    check = _command(commands, "check", about)
    add = check.add_argument
    add("assignment", metavar="ASSIGNMENT", type=_path, help="the teacher's .toml file")
    add("work", metavar="WORK", type=_path, nargs="?", default=".", help="a folder, zip or file")
    add("--out", metavar="FOLDER", type=_path, help="save feedback.html and results.json there")
    check.set_defaults(run=_check)


def _add_autograder(commands: Any) -> None:
    about = "make an autograder for Gradescope from an assignment file"
    command = _command(commands, "autograder", about)
    add = command.add_argument
    add("assignment", metavar="ASSIGNMENT", type=_path, help="a .toml file")
    add("--out", metavar="FOLDER", type=_path, default="autograder", help="default: %(default)s")
    command.set_defaults(run=_autograder)


@contextmanager
def _saving_results() -> Iterator[None]:
    """Treat a closed terminal as Ctrl+C, and at the end say what was moved aside."""
    with ExitStack() as stack:
        warned = stack.enter_context(warnings.catch_warnings(record=True))
        warnings.simplefilter("always", UserWarning)
        for name in ("SIGHUP", "SIGTERM") * (threading.current_thread() is threading.main_thread()):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores SIGHUP
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield
    for warning in warned:
        _say(str(warning.message))


def _grade(options: argparse.Namespace) -> None:
    from . import classroom
    from .mazes.maze import Maze

    names = ("algorithm", "optimal", "skip", "require", "seed", "style", "seconds", "megabytes")
    given: dict[str, Any] = {
        name: value
        for name in (*names, "only", "maze", "grid")
        if (value := getattr(options, name)) is not None and value is not False and value != []
    }
    if options.assignment and given:
        raise LabError(f"With --assignment, --{next(iter(given))} belongs in the assignment file.")
    if options.roster and not options.assignment:
        raise LabError("--roster needs --assignment, since --function grades files, not students.")
    if options.optimal == "none":
        given["optimal"] = None
    given |= {"out": options.out, "workers": options.workers, "progress": sys.stdout.isatty()}
    book: classroom.Marks | classroom.Gradebook
    with _saving_results():
        if options.assignment:
            assignment = classroom.Assignment.load(options.assignment)
            book = assignment.grade(options.folder, roster=options.roster, **given)
            tables = "students.csv, remarks.csv" + ", canvas.csv, moodle.csv" * (
                not book.unfinished
            )
        else:
            given["problems"] = [Maze.load(file) for file in given.pop("maze", ())]
            given["adapter"] = classroom.from_grid if given.pop("grid", False) else None
            book = classroom.grade(options.folder, function=options.function, **given)
            tables = "grades.csv"
        saved = f"\nSaved {tables}, index.html and feedback/ in {options.out}"
        _say(repr(book) + saved * bool(book.rows))
    if book.unfinished:
        raise KeyboardInterrupt


def _check(options: argparse.Namespace) -> None:
    from .classroom import Assignment

    with _saving_results():
        mark = Assignment.load(options.assignment).check(options.work)
        _say(repr(mark))
        if options.out:
            mark.save(options.out)
            _say(f"\nSaved feedback.html and results.json in {options.out}")


def _autograder(options: argparse.Namespace) -> None:
    from .classroom import Assignment

    with _saving_results():
        Assignment.load(options.assignment).save_autograder(options.out)
        _say(f"Upload {options.out / 'autograder.zip'} to Gradescope.")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _say(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "replace").decode(encoding), flush=True)


def _site(options: argparse.Namespace) -> None:
    from .site import build, repository

    notebooks = options.notebooks or shipped("notebooks")
    given = (options.out, notebooks, options.packages, options.title)
    if options.new_repository:
        repository.start(*given, options.install_from, _say)
    elif options.install_from is not None:
        raise LabError("--install-from is for a workflow. Add --new-repository, or leave it out.")
    else:
        build.build(*given, _say)
        _say(f'To see it: labwidget serve "{options.out}"')


def _lab(options: argparse.Namespace) -> None:
    _copy_notebooks(options.folder)
    folder = options.folder.resolve()
    command = [sys.executable, "-m", "jupyterlab", str(folder / FIRST_NOTEBOOK), "--ip=127.0.0.1"]
    command.append(f"--ServerApp.root_dir={folder}")
    command.append(f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}")
    if options.port is not None:
        command.append(f"--port={options.port}")
    if options.no_browser:
        command.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # as in a container, where there is no other user
    _become(command)


def _copy_notebooks(folder: Path) -> None:
    ours = shipped("notebooks")
    for source in [*sorted(ours.glob("*.ipynb")), *sorted(ours.glob("course/*.ipynb"))]:
        target = folder / source.relative_to(ours)
        target.parent.mkdir(parents=True, exist_ok=True)
        fresh, found = source.read_bytes(), target.read_bytes() if target.is_file() else None
        if found == fresh:
            continue
        # A copy that was cut short holds nothing of the user's.
        if not os.path.lexists(target) or (found is not None and fresh.startswith(found)):
            files.write_atomically(target, fresh)
            _say(f"Copied {target}")
        else:
            _say(f"Kept your {target}. For a fresh copy, rename it and run this again.")


def _become(command: list[str]) -> NoReturn:
    """Replace this process with the command, so that Ctrl+C and signals reach JupyterLab itself."""
    if os.name == "nt":  # on Windows, exec returns to the prompt at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
