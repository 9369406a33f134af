"""Runs a private JupyterLab on loopback and drives it in Chromium, for tests and screenshots."""

import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

from .tools import find_chromium

PATIENCE = 240  # seconds; a loaded machine can be very slow

_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    "@jupyter-widgets/jupyterlab-manager:plugin": {"saveState": True},
}


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright, launch(playwright.chromium, *flags) as browser:
        yield browser


def launch(kind: BrowserType, *flags: str) -> Browser:
    return kind.launch(executable_path=find_chromium(), args=_QUIET + flags)


def private_environment(home: Path) -> dict[str, str]:
    """Return environment variables that keep Jupyter away from the user's own files."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    folders = {name: home / name.lower() for name in names}
    for folder in folders.values():
        folder.mkdir(parents=True, exist_ok=True)
    for plugin, settings in _SETTINGS.items():
        file = (
            folders["JUPYTERLAB_SETTINGS_DIR"] / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    config = {
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    }
    (folders["JUPYTER_CONFIG_DIR"] / "jupyter_lab_config.json").write_text(
        json.dumps({"LabApp": config})
    )
    return {**os.environ, **{name: str(folder) for name, folder in folders.items()}}


def write_notebook(path: Path, cells: Sequence[str], heading: str = "") -> None:
    code: dict[str, Any] = {"cell_type": "code", "outputs": [], "execution_count": None}
    listed = [{"cell_type": "markdown", "source": heading}] if heading else []
    listed += [{**code, "source": source} for source in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    content = {
        "cells": [{**cell, "id": f"c{k}", "metadata": {}} for k, cell in enumerate(listed)],
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    folder: Path

    def open(self, page: Page, cells: Sequence[str]) -> "Notebook":
        """Write a notebook with these cells, and run it. An open JupyterLab page is reused."""
        name = secrets.token_hex(4)
        path = self.folder / f"{name}.ipynb"
        write_notebook(path, cells)
        notebook = Notebook(page, path)
        if page.url.startswith(self.url):
            notebook.close()
            notebook.command("docmanager:open", path=path.name)
        else:
            page.goto(f"{self.url}lab/workspaces/{name}/tree/{path.name}?token={self.token}")
        notebook.run_all()
        return notebook


@dataclass(frozen=True)
class Notebook:
    page: Page
    path: Path | None = None  # None in JupyterLite, which stores notebooks in the browser

    def command(self, name: str, **arguments: Any) -> None:
        script = "async ([name, args]) => void await jupyterapp.commands.execute(name, args)"
        self._awaited(script, [name, arguments])

    def _awaited(self, script: str, argument: object) -> Any:
        """Call `page.evaluate` with a time limit, in case the kernel never answers."""
        late = f"setTimeout(() => fail(new Error('No answer came')), {PATIENCE * 1000})"
        race = f"given => Promise.race([({script})(given), new Promise((_, fail) => {late})])"
        return self.page.evaluate(race, argument)

    def wait_for_kernel(self) -> None:
        ready = f"{_KERNEL}?.connectionStatus === 'connected' && {_KERNEL}.status === 'idle'"
        self.page.wait_for_function(ready, timeout=PATIENCE * 1000)
        self.page.evaluate("async () => { await jupyterapp.restored }")

    def run_all(self) -> None:
        self.wait_for_kernel()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        self.command("notebook:run-all-cells")

    def run(self, code: str) -> str:
        """Run code in the notebook's kernel, as a cell would, and return what it printed."""
        printed, error = self._awaited(
            f"""async code => {{
                const future = {_KERNEL}.requestExecute({{code}});
                let printed = "";
                future.onIOPub = message => {{ printed += message.content.text ?? "" }};
                const {{content}} = await future.done;
                return [printed, content.ename && `${{content.ename}}: ${{content.evalue}}`];
            }}""",
            code,
        )
        if error:
            raise RuntimeError(error)
        return str(printed)

    def value(self, expression: str) -> Any:
        """Evaluate a Python expression in the kernel. The value comes back as JSON."""
        return json.loads(self.run(f"print(__import__('json').dumps({expression}))"))

    def close(self) -> None:
        """End every kernel, and close every tab without saving."""
        self.page.evaluate(
            """async () => {
                await jupyterapp.serviceManager.sessions.shutdownAll();
                for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
            }"""
        )


@contextmanager
def serve(
    home: Path, command: Sequence[str] | None = None, flags: Sequence[str] = ()
) -> Iterator[Server]:
    """Start JupyterLab on `home / "work"`, or run another command that starts one."""
    environment = private_environment(home)
    (home / "work").mkdir(exist_ok=True)
    if command is None:
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", f"--ServerApp.root_dir={home / 'work'}", *flags]
    with running(command, environment, home) as process:
        deadline = time.monotonic() + PATIENCE
        while "is running at" not in (output := (home / "server.log").read_text()):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{output}")
            time.sleep(0.1)
        [file] = Path(environment["JUPYTER_RUNTIME_DIR"]).glob("jpserver-*.json")
        info = json.loads(file.read_text())
        yield Server(info["url"], info["token"], Path(info["root_dir"]))


@contextmanager
def running(
    command: Sequence[str], environment: dict[str, str], home: Path
) -> Iterator["subprocess.Popen[bytes]"]:
    """Run a server until the block ends. Its output goes to `home / "server.log"`."""
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, cwd=home, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
