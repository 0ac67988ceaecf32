"""The modules that are not the skill's own. They are imported once, and kept for every call."""

from __future__ import annotations

import ast
import contextlib
import importlib
import os
import sys

from .own_code import OwnCode, is_inside, is_installed

STANDARD_LIBRARY = os.path.dirname(os.__file__)


class SharedCode:
    def __init__(self) -> None:
        self._search_path = [os.path.abspath(folder) for folder in sys.path]
        self._stamps: dict[str, tuple[int, int] | None] = {}
        self._seen = set(sys.modules)

    def preload(self, names: list[str]) -> None:
        for name in names:
            # The skill will meet the same failure in its own import, with its own traceback.
            with contextlib.suppress(Exception, SystemExit):
                if name not in sys.modules:
                    importlib.import_module(name)
        self.watch_new_modules()

    def watch_new_modules(self) -> None:
        for path in filter(None, map(location_of, sys.modules.keys() - self._seen)):
            if is_installed(path):
                # An installation changes the folder, which spares a look at each of a package's files.
                self._watch(path[: path.rfind("-packages") + len("-packages")])
            elif not is_inside(path, STANDARD_LIBRARY):
                self._watch(path)
        self._seen = set(sys.modules)

    def is_stale(self) -> bool:
        return any(stamp_of(path) != stamp for path, stamp in self._stamps.items())

    def new_modules(self, own: OwnCode) -> tuple[list[str], list[str]]:
        """What a call has imported: the names that can be shared, and the names that cannot."""
        shared, private = [], []
        for name in [name for name in list(sys.modules) if name not in self._seen]:
            path = location_of(name)
            if path:
                is_shared = not own.holds(path) and any(is_inside(path, folder) for folder in self._search_path)
                (shared if is_shared else private).append(name)
        return shared, private

    def _watch(self, path: str) -> None:
        if path not in self._stamps:
            self._stamps[path] = stamp_of(path)


def opening_imports(path: str, own: OwnCode, seen: set[str]) -> list[str]:
    """The shared modules that a file imports before it does anything else, so importing them early changes nothing."""
    if path in seen:
        return []
    seen.add(path)
    try:
        with open(path, "rb") as file:
            body = ast.parse(file.read()).body
    except (OSError, SyntaxError, ValueError):
        return []
    names = []
    for statement in body:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue
        if not isinstance(statement, (ast.Import, ast.ImportFrom)):
            break
        level = getattr(statement, "level", 0)
        folders = [os.path.join(os.path.dirname(path), *[".."] * (level - 1))] if level else own.search_path
        is_from = isinstance(statement, ast.ImportFrom) and statement.module
        for module in [statement.module] if is_from else [alias.name for alias in statement.names]:
            top = module.partition(".")[0]
            folder = next((each for each in folders if has_module(each, top)), None)
            if folder:
                # What follows may rely on something that this module sets up.
                return names + opening_imports(os.path.join(folder, *module.split(".")) + ".py", own, seen)
            if not level:
                names.append(module)
    return names


def has_module(folder: str, name: str) -> bool:
    return os.path.isfile(os.path.join(folder, name + ".py")) or os.path.isdir(os.path.join(folder, name))


def location_of(name: str) -> str | None:
    # Through `__dict__`, because a lazy module loads itself when asked for an attribute.
    try:
        members = object.__getattribute__(sys.modules[name], "__dict__")
        path = members.get("__file__") or next(iter(members.get("__path__", ())), None)
    except Exception:
        return None
    return path if isinstance(path, str) else None


def stamp_of(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
