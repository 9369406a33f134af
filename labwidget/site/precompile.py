"""Compiles what the site imports at its start. A build runs this in Pyodide, under Node.

Much of Pyodide's start-up time goes on compiling modules. So those that are always imported are
shipped as bytecode, which must come from the same Python that will run it.
"""

import importlib.util
import io
import json
import marshal
import re
import sys
import zipfile
from pathlib import Path

from ..catalog import CATALOG
from ..core.resources import PACKAGE
from .on_demand import SELDOM_USED, library_path
from .protocol import Start, TabQuestion
from .sessions import Sessions

_OUT = "compiled.zip"
_NOT_ON_FRONT_PAGE = re.compile(r"labwidget/(cli|course|hosting|site/page|site/python|widgets)\b")
_FOR_GAMES = re.compile(r"labwidget/(core|paper|sliding)/")  # even if their start imports none
_SHOWN = re.compile(r"labwidget/search/\w+\.py")  # the code view shows the searches' source
_FIRST_CELLS = (
    "import labwidget as lw",
    "shown = lw.course, lw.Labyrinth(), lw.PaperLabyrinth(), lw.PathLab(lw.Maze.generate(9))",
)
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # Python never compares it with its source


def for_front_page() -> None:
    """Write the front page's library as two zip files: the games' part, and what the lab adds."""
    for tab, listing in CATALOG.items():
        if not listing.needs_numpy:
            start = Start(do="start", shareUrl="", stored=None, earlier=None, setup=None, day=None)
            Sessions().answer(json.dumps(TabQuestion(tab=tab, question=start)))
    imported = {name.replace(".", "/") for name in sys.modules}
    ours = {str(f.relative_to(PACKAGE.parent)): f.read_bytes() for f in PACKAGE.rglob("*.py")}
    games: dict[str, bytes] = {}
    lab = {name: source for name, source in ours.items() if _SHOWN.fullmatch(name)}
    for name, source in (_standard_library() | ours).items():
        path = f"{library_path()}/{name}"
        if name.removesuffix(".py").removesuffix("/__init__") in imported:
            games[f"{name}c"] = _bytecode(source, path, optimize=2)
        elif SELDOM_USED.match(name) or _NOT_ON_FRONT_PAGE.match(name):
            continue
        elif name in ours and not _FOR_GAMES.match(name):
            lab[f"{name}c"] = _bytecode(source, path, optimize=0)
        else:
            games[name] = source
    with zipfile.ZipFile(_OUT, "w") as out:
        for part, files in (("games", games), ("lab", lab)):
            out.writestr(part, _zipped(files))


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as out:
        for name, data in sorted(files.items()):
            out.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def for_kernel() -> None:
    """Write the bytecode of all that a kernel imports for its first cells, by its source's name."""
    for module in ("tarfile", "piplite"):  # Pyodide imports the first to install any package
        importlib.import_module(module)
    shell = importlib.import_module("pyodide_kernel").ipython_shell
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    shell.Completer.use_jedi = False
    shell.send_comm = lambda *_: None  # there is no page to send to
    for cell in _FIRST_CELLS:
        shell.run_cell(cell).raise_error()
    # A traceback, help and completion import more.
    shell.run_cell("lw.load(0)")
    shell.kernel.inspect("lw.load", 7, 1)
    shell.kernel.complete("lw.", 3)
    files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
    library = _standard_library()
    with zipfile.ZipFile(_OUT, "w") as out:
        for file in sorted(file for file in files if file.endswith(".py")):
            name = file.removeprefix(f"{library_path()}/").removeprefix(f"{PACKAGE.parent}/")
            source = library[name] if name in library else Path(file).read_bytes()
            out.writestr(name, _bytecode(source, file, optimize=0))


def _standard_library() -> dict[str, bytes]:
    with zipfile.ZipFile(library_path()) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}


def _bytecode(source: bytes, path: str, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
