"""The confusion-explorer command."""

import argparse
import contextlib
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from confusion_explorer.app.own_thresholds import for_rival
from confusion_explorer.app.pipeline import Baseline, Pipeline
from confusion_explorer.base.limits import BYTES
from confusion_explorer.base.problems import Refusal
from confusion_explorer.model.options import ParseOptions
from confusion_explorer.model.setting_kinds import SWITCH
from confusion_explorer.model.settings import SPECS, strict_settings
from confusion_explorer.reading.source import File, Files, Source
from confusion_explorer.reading.source_text import text_of
from confusion_explorer.views.exports.formats import FORMATS, export
from confusion_explorer.views.exports.text import notice_lines, printable_lines

_DEFAULT_PORT = 8000


def _add_settings(command: argparse.ArgumentParser) -> None:
    for name, spec in SPECS.items():
        how: dict[str, Any] = {"metavar": "|".join(spec.kind.choices) or "VALUE"}
        if spec.kind is SWITCH:
            how = {"action": "store_true"}
        elif spec.kind.repeats:
            several = {"nargs": spec.kind.repeats, "metavar": ("CLASS", "TO", "COST")[: spec.kind.repeats]}
            if name == "role":
                several["metavar"] = ("COLUMN", "ROLE")
            elif name == "stratum_size":
                several["metavar"] = ("NAME", "SIZE")
            elif name == "model_threshold":
                several["metavar"] = ("MODEL", "VALUE")
            how = {"action": "append"} | (several if spec.kind.repeats > 1 else how)
        elif name == "names":
            how = {"metavar": "FILE"}
        if not spec.page_only:
            command.add_argument(f"--{name.replace('_', '-')}", help=spec.help, **how)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="confusion-explorer", description="Understand a classifier's results.")
    commands = parser.add_subparsers(required=True)
    serve = commands.add_parser("serve", help="build the page and serve it on this machine")
    serve.add_argument("--port", type=int, help=f"{_DEFAULT_PORT} if it is free, otherwise any")
    serve.set_defaults(run=_serve)
    build = commands.add_parser("build", help="write the static site to a folder")
    build.add_argument("folder", metavar="DIR", type=Path)
    build.set_defaults(run=_build)
    for command in (serve, build):
        command.add_argument("--examples", metavar="FOLDER", type=Path, help="add each data file in it as an example")
        command.add_argument("--lessons", metavar="FOLDER", type=Path, help="add each TOML file in it as a lesson")
        command.add_argument("--with-scikit-learn", action="store_true", help="host it for the coding exercise")
        command.add_argument("--mirror", metavar="URL", help="where to get it, if not from Pyodide's own distribution")
    report = commands.add_parser("report", help="print the report for a file")
    report.add_argument("files", metavar="FILE", nargs="+", help="a file, or - for standard input; several are joined")
    report.add_argument("--format", choices=list(FORMATS), default="text")
    report.add_argument("--against", metavar="FILE", action="append", default=[], help="another file to compare with")
    _add_settings(report)
    report.set_defaults(run=_report)
    return parser


def _build(options: argparse.Namespace) -> None:
    from confusion_explorer.site.builder import Extras, build_site  # `report` starts faster without the builder
    from confusion_explorer.site.distribution import fetch_packages, lock_file, official_mirror
    from confusion_explorer.site.toolchain import BuildError

    try:
        packages = {}
        if options.with_scikit_learn:
            packages = fetch_packages("scikit-learn", options.mirror or official_mirror(), lock_file()["packages"])
        build_site(options.folder, Extras(options.examples, options.lessons, packages))
    except BuildError as error:
        raise Refusal("build-failed", str(error)) from error


def _serve(options: argparse.Namespace) -> None:
    from confusion_explorer.site.server import static_server

    with tempfile.TemporaryDirectory() as folder:
        options.folder = Path(folder)
        _build(options)
        try:
            server = static_server(options.folder, _DEFAULT_PORT if options.port is None else options.port)
        except OSError:
            if options.port is not None:
                raise
            server = static_server(options.folder, 0)
        print(f"Serving at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
        with server, contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def _read(file: str) -> File:
    if file == "-":
        return File(sys.stdin.buffer.read(BYTES.most + 1))
    BYTES.check(Path(file).stat().st_size)
    return File(Path(file).read_bytes())


def _source(paths: Sequence[str]) -> Source:
    files = [("standard input" if path == "-" else path, _read(path)) for path in paths]
    BYTES.check(sum(len(file.data) for _, file in files))
    return Files(files) if len(files) > 1 else files[0][1]


def _report(options: argparse.Namespace) -> None:
    if options.names:
        options.names = text_of(_read(options.names), ParseOptions()).decode() or "\n"
    settings = strict_settings({name: value for name, value in vars(options).items() if name in SPECS})
    pipeline, baseline = Pipeline(_source(options.files)), None
    if len(options.against) > 1:
        message = "--against takes one file. To compare several, list them all: report TRUTH MODEL MODEL …"
        raise Refusal("invalid-setting", message)
    for path in options.against:
        baseline = Baseline(Pipeline(_read(path)), settings, Path(path).name)
    results = pipeline.strict_results(settings, baseline)
    sys.stdout.buffer.write(export(results, options.format).encode(errors="replace"))
    if settings.view.part or not FORMATS[options.format].has_notices:
        sys.stderr.write(printable_lines(notice_lines(results.notices)))
    if baseline and pipeline.has_compared(settings, baseline):  # no format states how the other file was read
        others = notice_lines(
            baseline.pipeline.results(replace(settings, decide=for_rival(settings.decide, baseline.name))).notices
        )
        sys.stderr.write(printable_lines(f"{baseline.name}: {line}" for line in others))


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (Refusal, OSError) as error:
        code = error.code if isinstance(error, Refusal) else "unreadable"
        sys.stderr.write(printable_lines(str(error).split("\n")))
        if getattr(options, "format", "") == "json":
            print(json.dumps({"error": {"code": code, "message": str(error)}}))
        return 2
    return 0
