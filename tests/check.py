"""Lint, check types, and run the tests. Options go to pytest."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.browsers import chromium_path


def main() -> int:
    npx = shutil.which("npx") or "npx"
    python = [sys.executable, "-m"]
    checks = [
        [*python, "ruff", "check", "."],
        [*python, "ruff", "format", "--check", "."],
        [*python, "mypy"],
        [Path(sys.executable).with_name("lint-imports"), "--no-cache", "--no-logo"],
        [npx, "biome", "ci", "--error-on-warnings", "."],
        [npx, "tsc"],
    ]
    failed = [check for check in checks if subprocess.call(check)]
    chromium_path()
    return subprocess.call([*python, "pytest", "-q", *sys.argv[1:]]) or len(failed)


if __name__ == "__main__":
    sys.exit(main())
