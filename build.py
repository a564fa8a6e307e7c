#!/usr/bin/env python3
"""Set up .venv, then build the site into dist/, or `serve`, `test` or `bench` it."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *arguments: str) -> None:
    found = shutil.which(program, path=BIN) or shutil.which(program) or sys.exit(f"{program} is not on PATH.")
    if code := subprocess.call([found, *arguments], cwd=ROOT):
        sys.exit(code)


def once(stamp: str, source: str, *command: str) -> None:
    """Run an install command unless it has already run for this content of its source file."""
    record, content = ROOT / stamp, (ROOT / source).read_bytes()
    if not record.exists() or record.read_bytes() != content:
        print(f"Installing from {source}…", flush=True)
        run(*command)
        record.write_bytes(content)


def main(task: str = "build", *options: str) -> None:
    if task not in ("build", "serve", "test", "bench") or sys.version_info < (3, 11):
        sys.exit(f"{__doc__}\nUsage, with Python 3.11 or later: python3 build.py [serve|test|bench] [options]")
    if not shutil.which("pip", path=BIN):
        venv.create(BIN.parent, with_pip=True)
    if task in ("build", "serve"):
        once(".venv/installed", "pyproject.toml", "python", "-m", "pip", "install", "-q", "-e", ".")
        command = ["build", "dist"] if task == "build" else ["serve"]
        run("confusion-explorer", *command, *options)
        return
    once(".venv/installed-dev", "pyproject.toml", "python", "-m", "pip", "install", "-q", "-e", ".[dev]")
    once("node_modules/.installed", "package-lock.json", "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    run("python", "-m", "tests.check" if task == "test" else "tests.benchmarks", *options)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
