"""Runs the tests on the oldest Python with the oldest dependencies, or on the newest of each."""

import re
import shutil
import sys
from pathlib import Path

from .tools import run

ROOT = Path(__file__).parents[1]


def main(which: str, *flags: str) -> None:
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    declared = re.findall(r"Python :: (3\.\d+)", project)
    version = declared[0 if which == "oldest" else -1]
    home = ROOT / "build" / f"python-{version}"
    python = str(home / "bin" / "python")
    if not home.exists() and shutil.which("micromamba"):
        packages = [f"python={version}", "pip"]
        run("micromamba", "create", "-y", "-q", "-p", str(home), "-c", "conda-forge", *packages)
    elif not home.exists():
        if not (found := shutil.which(f"python{version}")):
            raise SystemExit(f"This needs python{version} or micromamba on PATH.")
        run(found, "-m", "venv", str(home))
    needs = re.search(r"(?ms)^dependencies = \[(.*?)^\]", project)
    assert needs
    floors = re.findall(r'"([\w-]+)>=([\d.]+)', needs[1] if which == "oldest" else "")
    pins = [f"{name}=={floor}" for name, floor in floors]
    tools = ["--editable", ".[envs,files,host,lab,site]", "--requirement", "requirements-dev.txt"]
    run(python, "-m", "pip", "install", "--quiet", *tools, *pins)
    run(python, "-m", "pytest", "--numprocesses", "2", "--dist", "loadgroup", *flags)


if __name__ == "__main__":
    main(*sys.argv[1:])
