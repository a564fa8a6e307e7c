"""Runs as Python starts in the browser, and makes the imports that follow quick.

Until its importer is in place it imports only built-in modules, since each other one would be loaded the slow way.
"""

import gc
import marshal
import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
else:
    ModuleType = type(sys)

ROOT = os.environ.get("EXPLORER_ROOT", "/lib")
LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# Imported at start-up by Pyodide, numpy or Jinja, but seldom used. Each loads when it is first looked into.
DEFERRED = {"_colorize", "asyncio", "bz2", "ipaddress", "lzma", "pickle", "platform", "numpy.linalg._umath_linalg"}
# Modules that only add docstrings or, until start_event_loop is called, an event loop.
SKIPPED = {"numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars", "pyodide.webloop"}


class StandIn(ModuleType):
    def __getattr__(self, attribute: str) -> object:
        name = self.__name__
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if name in SKIPPED:
            return lambda: None
        if sys.modules.get(name) is self:
            DEFERRED.discard(name)
            del sys.modules[name]
        __import__(name)
        return getattr(sys.modules[name], attribute)


class Importer:
    """Serves bytecode from one dictionary in memory. Whatever is not there is left to Python's own importers."""

    def __init__(self) -> None:
        self.bytecode: dict[str, bytes] = {}
        for bundle in ("core", "explorer"):
            if os.path.exists(path := f"{ROOT}/{bundle}.marshal"):
                with open(path, "rb") as file:
                    self.bytecode |= marshal.loads(file.read())

    def find_spec(self, name: str, path: "Sequence[str] | None", target: object = None) -> ModuleSpec | None:
        if name in DEFERRED or name in SKIPPED:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        stem = f"{next(iter(path)) if path else LIBRARY}/{name.rpartition('.')[2]}"
        for file, package_path in ((f"{stem}.pyc", None), (f"{stem}/__init__.pyc", [stem])):
            if file.removeprefix(f"{LIBRARY}/") in self.bytecode:
                spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
                spec.submodule_search_locations, spec.has_location = package_path, True
                return spec
        # Compiled modules cannot load from a zip, so they lie in one folder.
        if name.startswith("numpy.") and os.path.exists(file := f"{ROOT}/extensions/{name}.so"):
            return ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.origin else StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if not isinstance(module, StandIn):
            code = self.bytecode[str(module.__file__).removeprefix(f"{LIBRARY}/")]
            exec(marshal.loads(code[16:]), module.__dict__)


def start_event_loop() -> None:
    """For micropip, the one user of asyncio."""
    if "pyodide.webloop" not in SKIPPED:  # it has been started
        return
    for name in ("asyncio", "pyodide.webloop"):
        SKIPPED.discard(name)
        DEFERRED.discard(name)
        sys.modules.pop(name, None)
    __import__("pyodide.webloop")
    sys.modules["pyodide.webloop"]._initialize_event_loop()


def finish() -> None:
    """Start-up makes many objects and no garbage, so the collector waits for it and then leaves them alone."""
    # MarkupSafe has no C part here, and a page repeats the same few hundred texts.
    runtime = vars(sys.modules["jinja2.runtime"])
    runtime["escape"] = sys.modules["functools"].lru_cache(2048, typed=True)(runtime["escape"])
    gc.freeze()
    gc.enable()


gc.disable()
EARLY = set(sys.modules)  # loaded by Python's own importer, from the zip
sys.meta_path.insert(0, importer := Importer())
__import__("precompiled").install(importer.bytecode.get("precompiled"))
