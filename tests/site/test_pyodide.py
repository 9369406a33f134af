"""The engine's own tests, the recorded seeds among them, pass in Pyodide under Node."""

import json
import re
import subprocess
import sys
from pathlib import Path

from labwidget.site import packages, runtime
from labwidget.site.wheel import own_wheel

from ..positions import ROOT

TESTS = [
    f"tests/{room}"
    for room in (
        "core",
        "sliding",
        "paper",
        "search",
        "mazes",
        "pictures",
        "presenters",
        "promises",
    )
] + ["tests/classroom/test_check.py", "-m", "not thorough"]


def test_the_engines_tests_pass_in_pyodide(tmp_path):
    pyodide = runtime.fetch(print)
    info = runtime.info(pyodide)
    tools = list(map(packages.as_requirement, ["pytest", "hypothesis"]))
    found = packages.fetch(own_wheel(tmp_path), tools, info, print)
    needed = packages.lock(
        found, [*tools, *map(packages.as_requirement, ["labwidget", "numpy"])], info
    )
    job = {
        "runtime": str(pyodide),
        "wheels": [str(wheel.path) for wheel in found if wheel.name in needed["packages"]],
        "root": str(ROOT),
        "tests": TESTS,
    }
    script = Path(__file__).with_name("pytest_in_pyodide.mjs")
    done = subprocess.run(["node", script, json.dumps(job)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
    assert re.search("platform: emscripten .*site-packages", done.stdout)

    collect = [sys.executable, "-m", "pytest", "--collect-only", "-q", *TESTS]
    here = subprocess.run(collect, cwd=ROOT, capture_output=True, text=True).stdout
    chosen = re.search(r"(\d+)/\d+ tests collected", here)[1]
    assert re.search(r"(\d+) passed", done.stdout)[1] == chosen
