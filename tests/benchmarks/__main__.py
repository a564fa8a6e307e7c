"""Time the explorer against its peers, in one run. Names given as options choose the benchmarks."""

import importlib
import sys

from tests.benchmarks.harness import open_bench

BENCHMARKS = [
    "start",
    "large_files",
    "parquet",
    "ten_million",
    "many_classes",
    "scores",
    "clusters",
    "typing_and_settings",
    "growth",
    "limits",
    "python_api",
]

with open_bench() as bench:
    print("| Work | Ours | Peer | Ratio | Target |\n|---|--:|--:|--:|--:|")
    for name in sys.argv[1:] or BENCHMARKS:
        importlib.import_module(f"tests.benchmarks.{name}").run(bench)
