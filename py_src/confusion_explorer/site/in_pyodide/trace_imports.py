"""Compile the templates, then use the explorer once and list the library files that it imported."""

import json
import marshal
import sys
from importlib import import_module
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, "/work/sources")

import jinja2  # noqa: E402

from confusion_explorer.app.protocol import Session  # noqa: E402
from confusion_explorer.reading.files.decoding import OFFERED  # noqa: E402
from confusion_explorer.views.templating import TEMPLATES, make_environment  # noqa: E402

make_environment(jinja2.FileSystemLoader(TEMPLATES)).compile_templates(TEMPLATES, zip=None, ignore_errors=False)

for example in Path("/work/examples").glob("*.csv"):
    session, payload = Session(), example.read_text().encode("utf-16")
    for format in session.reply_to({"type": "exports", "source": {"number": 0, "kind": "file"}}, payload)["menu"]:
        session.reply_to({"type": "export", "format": format["id"]})
    while session.reply_to({"type": "render", "settle": True})["again"]:
        pass
Session().reply_to({"type": "warm"})
Session().reply_to({"type": "lesson", "lesson": None, "number": 0})
# A reader is imported only when an input needs it, but the libraries that it uses must be there.
for path in sorted(Path("/work/sources/confusion_explorer/reading/formats").rglob("[a-z]*.py")):
    import_module(".".join(path.relative_to("/work/sources").with_suffix("").parts))
for encoding in OFFERED:
    import_module(f"encodings.{encoding}")

Path("/work/precompiled").write_bytes(marshal.dumps(sys.modules["precompiled"].known, 2))
imported: dict[str, list[str]] = {"first": [], "later": []}
for name, module in list(sys.modules.items()):
    file = getattr(module, "__file__", "") or ""
    imported["first" if name in sys.modules["sitecustomize"].EARLY else "later"].append(file.partition(".zip/")[2])
Path("/work/imported.json").write_text(json.dumps(imported))
