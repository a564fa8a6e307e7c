"""Compile /work/sources to bytecode beside it. Only Pyodide itself is sure to write the bytecode it reads."""

import ast
import py_compile
from pathlib import Path

SOURCES = Path("/work/sources")


def drop_signature_annotations(path: Path) -> None:
    """Python compiles a second function for each annotated one, which nothing in the page ever calls."""
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    path.write_text(ast.unparse(tree), "utf-8")


for path in SOURCES.rglob("*.py"):
    name = path.relative_to(SOURCES).as_posix()
    if name.startswith("confusion_explorer/"):
        drop_signature_annotations(path)
    py_compile.compile(str(path), f"{path}c", name, True, 2, py_compile.PycInvalidationMode.UNCHECKED_HASH)
