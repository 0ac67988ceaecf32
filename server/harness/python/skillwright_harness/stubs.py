"""Replaces a skill's own functions with canned values as their modules load."""

from __future__ import annotations

import ast
import builtins
import os
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType

from .channel import Channel
from .context import is_async, stub


def install_stubs(runner: Channel, stubs: list[dict]) -> Callable[..., CodeType]:
    """Returns the function that compiles a file with its stubs in place."""

    def stubs_in(path: str) -> list[int]:
        return [index for index, each in enumerate(stubs) if os.path.samefile(each["path"], path)]

    def compile_file(path: str, rewrite: Callable[[bytes], bytes | ast.Module] = bytes) -> CodeType:
        with open(path, "rb") as file:
            source = rewrite(file.read())
        for index in stubs_in(path):
            source = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
            source.body = with_stub(source.body, stubs[index]["name"].partition(".")[0], index)
        return compile(source, path, "exec", dont_inherit=True)

    if stubs:
        get_code = SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda self, name: (
            compile_file(self.path) if stubs_in(self.path) else get_code(self, name)
        )
        builtins.__skillwright_stub__ = lambda index, namespace: apply_stub(runner, stubs[index], namespace)
    return compile_file


def apply_stub(runner: Channel, function_stub: dict, namespace: dict) -> None:
    first, *attributes = function_stub["name"].split(".")
    if first not in namespace:
        return
    owner, original = None, namespace[first]
    for attribute in attributes:
        owner, original = original, getattr(original, attribute)
    canned = stub(runner, function_stub["key"], function_stub["value"])
    replacement = as_coroutine(canned) if is_async(original) else canned
    if attributes:
        setattr(owner, attributes[-1], replacement)
    else:
        namespace[first] = replacement


def with_stub(body: list[ast.stmt], name: str, index: int) -> list[ast.stmt]:
    """Replaces a name as soon as it is bound, before a script's own code or an importer can take the original."""
    statements = []
    for statement in body:
        statements.append(statement)
        if any(binds(node, name) for node in ast.walk(statement)):
            call = ast.parse(f"__skillwright_stub__({index}, globals())").body[0]
            for node in ast.walk(call):
                ast.copy_location(node, statement)
            statements.append(call)
    return statements


def binds(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.alias):
        return (node.asname or node.name.partition(".")[0]) in (name, "*")
    if isinstance(node, ast.Name):
        return node.id == name and isinstance(node.ctx, ast.Store)
    return isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)) and node.name == name


def as_coroutine(function: Callable[..., object]) -> Callable[..., object]:
    async def call(*args: object, **kwargs: object) -> object:
        return function(*args, **kwargs)

    return call
