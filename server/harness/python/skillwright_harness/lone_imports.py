"""An import that only some calls make can be kept too, if the others have no way to the packages that it changes."""

from __future__ import annotations

import ast
import functools
import itertools
import os

from .own_code import OwnCode
from .sure_imports import IMPORTS, folders_for, tree_of

UNBRANCHED = (*IMPORTS, ast.Expr, ast.Assign)
DYNAMIC_FUNCTIONS = ("import_module", "__import__", "exec", "eval")
DYNAMIC_MEMBERS = ("import_module", "__import__", "resolve_name", "modules")
ANY_MODULE = "<any>"


def is_lone(name: str, changed_packages: set[str], files: set[str]) -> bool:
    """Whether the files import this module wherever they import one of those packages."""
    runs = [run for path in files for run in import_runs(tree_of(path))]
    return all(name in run for run in runs if run & changed_packages or (changed_packages and ANY_MODULE in run))


def with_imported_files(files: set[str], own: OwnCode) -> set[str]:
    """Adds the skill's files to which any import in these leads."""
    pending, found = list(files), set(files)
    for path in pending:
        for name in set().union(*import_runs(tree_of(path))):
            module = name.lstrip(".")
            folders = folders_for(path, len(name) - len(module), own)
            for folder, ending in itertools.product(folders, (".py", "/__init__.py")):
                file = os.path.normpath(os.path.join(folder, *module.split(".")) + ending)
                if file not in found and os.path.isfile(file):
                    found.add(file)
                    pending.append(file)
    return found


@functools.lru_cache(maxsize=64)
def import_runs(tree: ast.Module) -> list[set[str]]:
    """The modules that are imported together, with no branch between them. A dynamic import may be of any."""
    blocks = [block for node in ast.walk(tree) for _, block in ast.iter_fields(node) if isinstance(block, list)]
    runs = [
        {name for statement in run if isinstance(statement, IMPORTS) for name in modules_in(statement)}
        for block in blocks
        for _, run in itertools.groupby(block, lambda statement: isinstance(statement, UNBRANCHED))
    ]
    return [run for run in runs if run] + ([{ANY_MODULE}] if any(map(is_dynamic, ast.walk(tree))) else [])


def is_dynamic(node: ast.AST) -> bool:
    member = node.name if isinstance(node, ast.alias) else getattr(node, "attr", None)
    return member in DYNAMIC_MEMBERS or getattr(node, "id", None) in DYNAMIC_FUNCTIONS


def modules_in(statement: ast.Import | ast.ImportFrom) -> list[str]:
    """`from .a import b` gives `.a` and `.a.b`."""
    dots, parent = "." * getattr(statement, "level", 0), getattr(statement, "module", None)
    names = [f"{parent}.{alias.name}" if parent else alias.name for alias in statement.names]
    return [dots + each for name in names for each in itertools.accumulate(name.split("."), "{}.{}".format)]
