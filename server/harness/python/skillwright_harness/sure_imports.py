"""The imports that every call of a skill makes, so that keeping them shows no call anything new."""

from __future__ import annotations

import ast
import functools
import os
import warnings
from collections.abc import Callable, Iterator

from .own_code import OwnCode

IMPORTS = (ast.Import, ast.ImportFrom)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
SAME_FOR_EVERY_CALL = ("path", "platform", "version_info")


def opening_imports(path: str, own: OwnCode, seen: set[str]) -> list[str]:
    """The shared modules that a file imports before it does anything else, so importing them early changes nothing."""
    if path in seen:
        return []
    seen.add(path)
    names = []
    for statement in without_text(tree_of(path).body):
        if not isinstance(statement, IMPORTS):
            break
        level = getattr(statement, "level", 0)
        folders = folders_for(path, level, own)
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


def sure_imports(path: str, function_name: str) -> list[ast.stmt]:
    """Those at the top level of a file, up to its first branch, and those with which the called function starts."""
    statements = tree_of(path).body
    found = list(imports_until(statements, is_branch))
    for each in statements:
        if isinstance(each, FUNCTIONS) and each.name == function_name:
            found += imports_until(without_text(each.body), lambda statement: not isinstance(statement, ast.Try))
    return found


def imports_until(statements: list[ast.stmt], is_end: Callable[[ast.stmt], bool]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, IMPORTS):
            yield statement
        elif is_end(statement):
            return
        elif isinstance(statement, ast.Try):
            yield from imports_until(statement.body, is_end)
            if any(is_end(each) for each in statement.body if not isinstance(each, IMPORTS)):
                return


def is_branch(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return not any(
            isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "sys" and node.attr in SAME_FOR_EVERY_CALL
            for node in ast.walk(statement.test)
        )
    return type(statement).__name__ in ("For", "While", "With", "Match")


def without_text(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [each for each in statements if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))]


def has_module(folder: str, name: str) -> bool:
    return os.path.isfile(os.path.join(folder, name + ".py")) or os.path.isdir(os.path.join(folder, name))


def folders_for(path: str, level: int, own: OwnCode) -> list[str]:
    """Where an import with so many leading dots looks for the skill's own modules."""
    return [os.path.join(os.path.dirname(path), *[".."] * (level - 1))] if level else own.search_path


def tree_of(path: str) -> ast.Module:
    try:
        with open(path, "rb") as file:
            return parsed(file.read())
    except (OSError, SyntaxError, ValueError):
        return parsed(b"")


@functools.lru_cache(maxsize=64)
def parsed(source: bytes) -> ast.Module:
    # A warning about the source would end the call's log, where its error is looked for.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source)
