"""Put the site together."""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2

from confusion_explorer.app.drawing import draw, draw_settled
from confusion_explorer.app.pipeline import Pipeline
from confusion_explorer.app.scene import Scene
from confusion_explorer.base.limits import BYTES
from confusion_explorer.base.problems import Refusal
from confusion_explorer.lessons.practice import TOPICS
from confusion_explorer.model.settings import DEFAULTS, SPECS
from confusion_explorer.reading.source import Text
from confusion_explorer.stats.metrics.catalogue import CATALOGUE
from confusion_explorer.views import palette
from confusion_explorer.views.page.sections import SECTIONS
from confusion_explorer.views.templating import make_environment

from .assets import Assets, add_engine, add_exercise
from .distribution import Package
from .examples import FIRST, Example, examples_in
from .lesson_files import lessons_in
from .licences import licence_notices
from .toolchain import PROJECT, BuildError, digest

_CONTENTS = "site-files.json"


@dataclass(frozen=True)
class Extras:
    """What a teacher adds to a site."""

    examples: Path | None = None
    lessons: Path | None = None
    packages: Mapping[str, Package] = field(default_factory=dict)  # for the coding exercise


def _drawn(name: str, example: Example) -> dict[str, Any]:
    """The example's report, from the same Python that answers in the browser."""
    scene = Scene(Pipeline(Text(example.text)), DEFAULTS)
    try:
        scene.results()
    except Refusal as refusal:
        raise BuildError(f"The example {name} cannot be read: {refusal}") from refusal
    draw_settled(scene)  # which works out all that is slow
    return draw(scene)


def _service_worker(assets: Assets, page: bytes) -> bytes:
    files = {name: content for name, content in assets.files.items() if name not in assets.on_demand} | {"./": page}
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode() for name, content in files.items()
    }
    return assets.bundled(
        "offline/service-worker.js",
        "iife",
        RELEASE={"name": digest([page]), "files": hashes, "onDemand": sorted(assets.on_demand)},
    )


def site_files(extras: Extras) -> dict[str, bytes]:
    assets, examples = Assets(), examples_in() | (examples_in(extras.examples) if extras.examples else {})
    drawings = {name: _drawn(name, example) for name, example in examples.items()}
    has_scikit_learn = "scikit-learn" in extras.packages
    lessons = lessons_in(has_scikit_learn=has_scikit_learn)
    lessons |= lessons_in(extras.lessons, has_scikit_learn=has_scikit_learn) if extras.lessons else {}
    engine = add_engine(assets)
    link_settings = [name for name, spec in SPECS.items() if spec.link]

    def add_example(name: str, example: Example) -> str:
        # As a script, which loads even in a frame that may not fetch.
        content = json.dumps({"name": name, "text": example.text, "note": example.note, "drawing": drawings[name]})
        return assets.add(f"{name}.js", f"dispatchEvent(new CustomEvent('example',{{detail:{content}}}))".encode())

    site = {
        "worker": assets.bundle("worker/worker.js", ENGINE=engine),
        "editor": add_exercise(assets, engine, extras.packages),
        "lessons": {name: assets.add(f"{name}.json", json.dumps(lesson).encode()) for name, lesson in lessons.items()},
        "names": {"example": list(examples), "lesson": [*lessons, "practice"], "topics": list(TOPICS)},
        "examples": {name: add_example(name, example) for name, example in examples.items()},
        "firstExample": FIRST,
        "largest": {"bytes": BYTES.most, "message": BYTES.message},
    }
    template = make_environment(jinja2.FileSystemLoader(PROJECT / "web")).get_template("index.html")
    page = template.render(
        script=assets.bundle("main.js", "iife", SITE=site),
        styles=assets.add("page.css", assets.bundled("styles/page.css") + palette.style_sheet().encode()),
        icon=assets.add("icon.svg", (PROJECT / "web/icon.svg").read_bytes()),
        sections=SECTIONS,
        lessons=lessons,
        metrics=[
            metric
            for metric in CATALOGUE.values()
            if not metric.average_of or metric.id.endswith(("precision", "recall", "f1"))
        ],
        examples=examples,
        first=examples[FIRST],
        drawn=drawings[FIRST],
    ).encode()
    return assets.files | {
        "embed.js": assets.bundled("embed.js", "iife", LINK_SETTINGS=link_settings),
        "licences.txt": licence_notices(extras.packages).encode(),
        # Last, so that a host which serves the folder meanwhile never names a file that is not there yet.
        "index.html": page,
        "service-worker.js": _service_worker(assets, page),
    }


def build_site(folder: Path, extras: Extras | None = None) -> None:
    """Write the site. Of what the folder held before, only an earlier build's files are replaced or removed."""
    contents = folder / _CONTENTS
    if not contents.exists() and (folder / "index.html").exists():
        raise BuildError(f"{folder} already holds another site. Choose an empty folder.")
    files = site_files(extras or Extras())
    earlier = set(json.loads(contents.read_text())) if contents.exists() else set()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for path in list(folder.glob("assets/**/*")):
        if path.relative_to(folder).as_posix() in earlier - files.keys():
            path.unlink()
    contents.write_text(json.dumps(sorted(files), indent=0))
