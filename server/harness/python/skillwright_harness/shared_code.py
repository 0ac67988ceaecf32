"""The modules that are not the skill's own. They are imported once and kept, unless a call could tell."""

from __future__ import annotations

import ast
import contextlib
import importlib
import os
import sys
from types import FunctionType, ModuleType

from .lone_imports import import_runs, is_lone, with_imported_files
from .own_code import HARNESS, OwnCode, is_inside, is_installed
from .standard_library import REGISTRY, STANDARD_LIBRARY, Snapshot, is_standard, location_of, members_of
from .sure_imports import opening_imports, sure_imports, tree_of


class SharedCode:
    def __init__(self, request: dict, own: OwnCode) -> None:
        self._own = own
        self._entry = os.path.normpath(request["path"])
        self._function_name = request.get("functionName") or "execute_skill"
        self._search_path = [os.path.abspath(folder) for folder in sys.path]
        self._stamps: dict[str, tuple[int, int] | None] = {}
        self._seen = set(sys.modules)
        # The imports of each file on whose account a module is kept.
        self._importers: dict[str, list[str]] = {}
        # For each module that the call has imported, not as part of another: the skill's files and lines on the way.
        self._asked: dict[str, list[tuple[str, int]]] = {}
        # Those of them that a package's function imported.
        self._indirect: set[str] = set()
        # For every module that the call has looked for: the one of those that brought it.
        self._causes: dict[str, str] = {}
        self._latest = ""
        # Late imports that have patched the standard library, here or in the process that this one replaces.
        self.patchers: list[str] = request.get("patchers", [])
        self._has_patched = False

    def opening(self) -> dict:
        files: set[str] = set()
        return self._to_keep(opening_imports(self._entry, self._own, files), files)

    def keep(self, names: list[str], importers: dict[str, list[str]], watched: list[str] | None = None) -> None:
        """`watched` are the standard modules that the late imports among `names` bring, and so may patch."""
        self._importers.update(importers)
        import_all(watched or [])
        snapshot = None if watched is None else Snapshot()
        import_all(names)
        if snapshot and snapshot.has_changed():
            self.patchers, self._has_patched = self.patchers + names, True
        for path in filter(None, map(location_of, sys.modules.keys() - self._seen)):
            if is_installed(path):
                # An installation changes the folder, which spares a look at each of a package's files.
                self._watch(path[: path.rfind("-packages") + len("-packages")])
            elif not is_inside(path, STANDARD_LIBRARY):
                self._watch(path)
        self._seen = set(sys.modules)
        self._asked, self._indirect, self._causes = {}, set(), {}

    def is_stale(self) -> bool:
        has_changed = self._has_patched or any(stamp_of(path) != stamp for path, stamp in self._stamps.items())
        return has_changed or any(self._imports_in(path) != imports for path, imports in self._importers.items())

    def find_spec(self, name: str, *_: object) -> None:
        """On `sys.meta_path`, this finds nothing, and notes who is asking."""
        callers, frame = [], sys._getframe(1)
        while frame and not is_inside(frame.f_code.co_filename, HARNESS):
            path = frame.f_code.co_filename
            if not path.startswith("<frozen") and not self._is_shared(path):
                callers.append((path, frame.f_lineno))
            elif not callers and frame.f_code.co_name == "<module>":
                self._causes[name] = self._latest
                return
            elif not callers and "importlib" not in path:
                self._indirect.add(name)
            frame = frame.f_back
        self._asked[name] = callers
        self._causes[name] = self._latest = name

    def private_modules(self) -> list[str]:
        """What a call has imported that can never be shared."""
        return [name for name, path in self._new_modules().items() if not self._is_shared(path)]

    def review(self) -> tuple[dict, bool]:
        """Which of a call's imports to keep, and whether its own code made others too."""
        shared = {name: path for name, path in self._new_modules().items() if self._is_shared(path)}
        # A module of the standard library shows in no other, unless it brings a submodule.
        if all("." not in name and is_standard(name) for name in shared):
            return self._to_keep(list(shared), set()), False
        asked = [name for name in self._asked if name in shared]
        sure = [name for name in asked if all(self._is_sure(*caller) for caller in self._asked[name])]
        files = {path for name in asked for path, _ in self._asked[name]}
        if sure != asked:
            files = with_imported_files({self._entry, *files}, self._own)
        kept = [name for name in asked if name in sure or self._is_harmless(name, files)]
        watched = [name for name, cause in self._causes.items() if cause in kept and is_standard(name)]
        keep = {**self._to_keep(kept, files), "watched": None if kept == sure else watched}
        return keep, not self._indirect.union(kept).issuperset(asked)

    def _is_harmless(self, name: str, files: set[str]) -> bool:
        return name not in self.patchers and is_lone(name, self._changed_by(name), files)

    def _changed_by(self, name: str) -> set[str]:
        """The packages that an import has given a submodule, and the installed ones that it may have plugged into."""
        brought = [each for each, cause in self._causes.items() if cause == name and each in sys.modules]
        used = {origin_of(value) for each in brought for value in list(members_of(each).values())}
        installed = {each for each in used if each == REGISTRY or (location_of(each) and not is_standard(each))}
        return {each.partition(".")[0] for each in [*installed, *(each for each in brought if "." in each)]}

    def _to_keep(self, names: list[str], files: set[str]) -> dict:
        return {"names": names, "importers": {path: self._imports_in(path) for path in files}}

    def _imports_in(self, path: str) -> list[str]:
        runs = [" ".join(sorted(run)) for run in import_runs(tree_of(path))]
        return [*runs, *map(ast.dump, self._sure_imports(path))]

    def _is_sure(self, path: str, line: int) -> bool:
        return any(statement.lineno == line for statement in self._sure_imports(path))

    def _sure_imports(self, path: str) -> list[ast.stmt]:
        return sure_imports(path, self._function_name if path == self._entry else "")

    def _new_modules(self) -> dict[str, str]:
        locations = {name: location_of(name) for name in list(sys.modules) if name not in self._seen}
        return {name: path for name, path in locations.items() if path}

    def _is_shared(self, path: str) -> bool:
        return any(is_inside(path, folder) for folder in self._search_path) and not self._own.holds(path)

    def _watch(self, path: str) -> None:
        if path not in self._stamps:
            self._stamps[path] = stamp_of(path)


def import_all(names: list[str]) -> None:
    for name in names:
        # The skill will meet the same failure in its own import, with its own traceback.
        with contextlib.suppress(Exception, SystemExit):
            if name not in sys.modules:
                importlib.import_module(name)


def origin_of(value: object) -> str:
    """The name of a module, or of the one that defines a function, a class, or another value's class."""
    if type(value) is ModuleType:
        return vars(value).get("__name__", "")
    return str(getattr(value if issubclass(type(value), (type, FunctionType)) else type(value), "__module__", ""))


def stamp_of(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
