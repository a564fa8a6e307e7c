"""The site's files, each under a name that changes with its content."""

import hashlib
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import runtime
from .distribution import Package, lock_file
from .toolchain import PACKAGE, PROJECT, digest, node_modules, run, wheels

_EXERCISE_MODULES = (
    "__init__",
    "base/__init__",
    "base/arrays",
    "base/foreign_arrays",
    "base/problems",
    "model/__init__",
    "model/matrix",
    "stats/__init__",
    "stats/counting",
    "lessons/__init__",
    "lessons/exercise",
)


class Assets:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.on_demand: set[str] = set()  # too large to keep offline for every visitor

    def add(self, name: str, content: bytes, *, keep_name: bool = False) -> str:
        """Returns the file's address within the site."""
        stem, _, extension = name.rpartition(".")
        version = digest([content])
        address = f"assets/{version}/{name}" if keep_name else f"assets/{stem}-{version}.{extension}"
        self.files[address] = content
        return address

    def checked(self, name: str, content: bytes, *, keep_name: bool = False) -> dict[str, Any]:
        """Add a file that a worker fetches, checks and counts towards its progress."""
        address = self.add(name, content, keep_name=keep_name)
        return {"url": address, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()}

    def download(self, path: Path, name: str = "", *, keep_name: bool = False) -> dict[str, Any]:
        return self.checked(name or path.name, path.read_bytes(), keep_name=keep_name)

    def bundle(self, entry: str, format: str = "esm", **constants: object) -> str:
        return self.add(Path(entry).name, self.bundled(entry, format, **constants))

    def bundled(self, entry: str, format: str = "esm", **constants: object) -> bytes:
        """A script or style sheet from web/, with what it imports, minified."""
        options = {
            "entryPoints": [str(PROJECT / "web" / entry)],
            "nodePaths": [str(node_modules())],
            "define": {name: json.dumps(value) for name, value in constants.items()},
            "format": format,
            "bundle": True,
            "minify": True,
            "external": ["node:*", "ws"],  # what Pyodide's loader imports only under Node
        }
        script = "require('esbuild').buildSync(JSON.parse(process.argv[1]))"
        code = run("node", "--input-type=commonjs", "-e", script, json.dumps(options), cwd=node_modules().parent)
        return code.encode()


def add_engine(assets: Assets) -> dict[str, Any]:
    """Add Python and its libraries. Returns the manifest that tells the worker where they are."""
    pyodide, library, explorer = node_modules() / "pyodide", runtime.library(), runtime.explorer()

    def extensions(*prefixes: str) -> dict[str, Any]:
        # Hosts compress files named .wasm, which these are.
        paths = sorted(path for path in (library / "extensions").iterdir() if path.name.startswith(prefixes))
        return {f"/lib/extensions/{path.name}": assets.download(path, f"{path.stem}.wasm") for path in paths}

    def wheel_files(*names: str) -> list[dict[str, Any]]:
        return [assets.download(wheels()[name], keep_name=True) for name in names]

    arro3 = wheel_files("arro3_core", "arro3_io")
    assets.on_demand |= {wheel["url"] for wheel in arro3}
    return {
        "script": assets.add("pyodide.asm.js", (pyodide / "pyodide.asm.mjs").read_bytes()),
        "wasm": assets.download(pyodide / "pyodide.asm.wasm"),
        "lock": {"info": lock_file()["info"], "packages": {}},
        "first": assets.download(explorer / "first.pack"),
        "atStart": extensions("numpy._core._multiarray_umath")
        | {f"/lib/{name}.marshal": assets.download(explorer / f"{name}.pack") for name in ("core", "explorer")},
        "random": extensions("numpy.random."),
        "library": assets.download(library / "library.zip"),
        "wheels": {"python_calamine": wheel_files("python_calamine"), "arro3": arro3},
    }


def add_exercise(assets: Assets, engine: dict[str, Any], packages: Mapping[str, Package]) -> str:
    """Add the coding exercise with its uncut Python. Returns the address of its script."""
    before, numpy = set(assets.files), wheels()["numpy"]
    own_numpy = lock_file()["packages"]["numpy"] | {"file_name": numpy.name, "version": numpy.name.split("-")[1]}
    entries = {}
    for name, package in {"numpy": Package(own_numpy, numpy.read_bytes()), **packages}.items():
        address = assets.add(package.entry["file_name"], package.content, keep_name=True)
        entries[name] = package.entry | {"file_name": address, "sha256": hashlib.sha256(package.content).hexdigest()}
    runner = {f"{PACKAGE.name}/{name}.py": (PACKAGE / f"{name}.py").read_bytes() for name in _EXERCISE_MODULES}
    uncut = {
        "lock": engine["lock"] | {"packages": entries},
        "library": assets.download(node_modules() / "pyodide/python_stdlib.zip"),
        "runner": assets.checked("exercise.zip", runtime.zipped(runner, zipfile.ZIP_DEFLATED)),
    }
    assets.on_demand |= assets.files.keys() - before
    worker = assets.bundle("worker/exercise.js", ENGINE=engine, UNCUT=uncut)
    # Importing scikit-learn alone takes seconds.
    return assets.bundle("lessons/editor.js", EXERCISE={"worker": worker, "seconds": 40 if packages else 10})
