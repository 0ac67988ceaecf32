"""Finds a function as its decorator received it, since a decorator may return the function, a wrapper or nothing."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import CodeType

KEEP = "__skillwright_keep__"


def watch_decorator(path: str, line: int, compile_file: Callable[..., CodeType]) -> list[object]:
    """Returns a list, which gains the function when its file is imported."""
    kept: list[object] = []
    real = os.path.realpath(path)

    def keep(function: object) -> object:
        kept.append(function)
        return function

    def with_keeper(source: bytes) -> ast.Module:
        tree = ast.parse(source, path)
        for node in ast.walk(tree):
            decorators = getattr(node, "decorator_list", [])
            for index in [index for index, each in enumerate(decorators) if each.lineno == line]:
                decorators.insert(index + 1, ast.copy_location(ast.Name(KEEP, ast.Load()), decorators[index]))
        return tree

    setattr(builtins, KEEP, keep)
    get_code = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda self, name: (
        compile_file(self.path, with_keeper) if os.path.realpath(self.path) == real else get_code(self, name)
    )
    return kept


def import_root(path: str) -> str:
    """The folder above the file's outermost package. A relative import shows a package that has no `__init__.py`."""
    with open(path, "rb") as file:
        imports = [line.split()[1] for line in file if line.startswith(b"from .")]
    levels = max((len(each) - len(each.lstrip(b".")) for each in imports), default=0)
    folder = os.path.dirname(os.path.normpath(path))
    while (levels > 0 or os.path.isfile(os.path.join(folder, "__init__.py"))) and folder != os.path.dirname(folder):
        folder, levels = os.path.dirname(folder), levels - 1
    return folder


def module_name(path: str) -> str | None:
    """The name by which the application imports the file. Under any other, it could register its skills twice."""
    root = import_root(path)
    parts = os.path.relpath(os.path.splitext(path)[0], root).split(os.sep)
    spec = None if any("." in part for part in parts) or parts[0] == "__main__" else find_spec(parts[0])
    found = [spec.origin, *(spec.submodule_search_locations or [])] if spec else []
    top = os.path.join(root, parts[0])
    return ".".join(parts[:-1] if parts[-1] == "__init__" else parts) if {top, f"{top}.py"} & set(found) else None


def add_project_folders(root: str, path: str) -> None:
    """The application may import from any folder up to `root`. A skill's calendar.py must not hide Python's own."""
    folders = [os.path.dirname(os.path.normpath(path))]
    while len(folders[-1]) > len(os.path.normpath(root)):
        folders.append(os.path.dirname(folders[-1]))
    installed = next((index for index, each in enumerate(sys.path) if each.endswith("-packages")), len(sys.path))
    sys.path[installed:installed] = dict.fromkeys([import_root(path), *folders])
