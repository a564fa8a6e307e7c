"""The notices of everything that the site ships."""

import io
import json
import re
import zipfile
from collections.abc import Mapping

from .distribution import Package
from .toolchain import HERE, PROJECT, node_modules, wheels

_BUILD_ONLY = ("esbuild", "ws", "@types", "@esbuild")


def _components(bill_of_materials: bytes) -> str:
    """The libraries that are compiled into a wheel, with their authors and licences."""
    lines = []
    for part in json.loads(bill_of_materials).get("components", []):
        licences = ", ".join(each.get("expression", "") for each in part.get("licenses", []))
        lines.append("; ".join(filter(None, (f"{part['name']} {part['version']}", part.get("author"), licences))))
    return "\n".join(lines)


def licence_notices(packages: Mapping[str, Package]) -> str:
    notices = {"Confusion Matrix Explorer": (PROJECT / "LICENSE").read_text("utf-8")}
    # Pyodide's npm package and arro3's wheels have no licence file, so their notices are kept here.
    notices |= {path.stem: path.read_text("utf-8") for path in sorted((HERE / "notices").iterdir())}
    for content in [*(path.read_bytes() for path in wheels().values()), *(each.content for each in packages.values())]:
        with zipfile.ZipFile(io.BytesIO(content)) as wheel:
            for name in wheel.namelist():
                if re.search(r"\.dist-info/.*(LICEN[CS]E|COPYING)", name):
                    notices[name] = wheel.read(name).decode()
                elif name.endswith(".cyclonedx.json"):
                    notices[name] = _components(wheel.read(name))
    for path in sorted([*node_modules().glob("*/LICENSE"), *node_modules().glob("@*/*/LICENSE")]):
        name = path.parent.relative_to(node_modules()).as_posix()
        if name.split("/")[0] not in _BUILD_ONLY:
            notices[name] = path.read_text("utf-8")
    return "".join(f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text.strip()}\n\n" for name, text in notices.items())
