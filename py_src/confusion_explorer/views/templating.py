"""The one template environment. Everything a template prints is escaped."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from confusion_explorer.base.formatting import count_text, exact, percent
from confusion_explorer.base.problems import counted, quote, shorten

TEMPLATES = Path(__file__).parent / "templates"


def make_environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
    )
    environment.filters.update(
        count=count_text,
        counted=counted,
        exact=lambda value: "" if (number := exact(value)) is None else number,
        json=json.dumps,
        item_of=lambda at, items: items[at],
        paired=lambda values, how="": [(value, f"{100 * value:g}%" if how else str(value)) for value in values],
        percent=percent,
        quote=quote,
        shorten=shorten,
    )
    return environment


@cache
def _environment() -> jinja2.Environment:
    # The browser gets the templates already compiled, in the same place.
    loader = jinja2.FileSystemLoader if (TEMPLATES / "parts.html").exists() else jinja2.ModuleLoader
    return make_environment(loader(TEMPLATES))


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)
