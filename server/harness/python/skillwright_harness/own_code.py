"""Loads the skill's own modules: always from source, so that an edit is never missed, and with stubs in place."""

from __future__ import annotations

import ast
import builtins
import importlib
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import CodeType, ModuleType

from .channel import Channel
from .context import stub

HARNESS = os.path.dirname(__file__)
PACKAGE = "skillwright_skill"
PACKAGE_VARIABLE = "SKILLWRIGHT_PACKAGE"
COROUTINE_FLAG = 0x80
get_cached_code = SourceFileLoader.get_code


def is_inside(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(os.path.join(folder, "")))


def is_installed(path: str) -> bool:
    return "site-packages" in path or "dist-packages" in path


def is_async(function: object) -> bool:
    function = getattr(function, "__wrapped__", function)
    return bool(getattr(getattr(function, "__code__", None), "co_flags", 0) & COROUTINE_FLAG)


def create_package(folder: str) -> None:
    """The skill's folder becomes a package, so that relative imports work."""
    initializer = os.path.join(folder, "__init__.py")
    if os.path.isfile(initializer):
        load(spec_from_file_location(PACKAGE, initializer))
    else:
        sys.modules[PACKAGE] = package = module_from_spec(ModuleSpec(PACKAGE, None, is_package=True))
        package.__path__.append(folder)


def load(spec: ModuleSpec) -> ModuleType:
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class OwnCode:
    def __init__(self, channel: Channel, request: dict) -> None:
        self._channel = channel
        self._root = os.path.realpath(request["root"])
        self._stubs = request["functionStubs"]
        self._entry = os.path.normpath(request["path"])
        folder = os.path.normpath(request["root"])
        self.package_folder = folder if is_inside(self._entry, folder) else os.path.dirname(self._entry)
        self.search_path = list(dict.fromkeys([os.path.dirname(self._entry), folder]))
        # Here rather than in `install`, because the same work costs several times as much in a fork.
        self._names = self._top_level_names().difference(sys.builtin_module_names)

    def holds(self, path: str) -> bool:
        if path == self._entry:
            return True
        real = os.path.realpath(path)
        return is_inside(real, self._root) and not is_installed(real[len(self._root) :])

    def install(self, startup_modules: set[str]) -> None:
        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            return self._compile(loader.path) if self.holds(loader.path) else get_cached_code(loader, name)

        SourceFileLoader.get_code = get_code
        builtins.__skillwright_stub__ = self._apply_stub
        sys.path[:0] = self.search_path
        # In a process of its own, the skill's token.py would be found before the standard one.
        shadowed = {name for name in self._names - startup_modules if name in sys.modules}
        for name in [name for name in sys.modules if name.partition(".")[0] in shadowed] if shadowed else []:
            del sys.modules[name]

    def import_entry(self) -> ModuleType:
        """Loads the very file, whatever its name, as a module of the skill's package."""
        create_package(self.package_folder)
        *folders, file = os.path.relpath(self._entry, self.package_folder).split(os.sep)
        parent = importlib.import_module(".".join([PACKAGE, *folders]))
        name = f"{parent.__name__}.{os.path.splitext(file)[0].replace('.', '_')}"
        for loaded in (parent, sys.modules.get(name)):
            if getattr(loaded, "__file__", None) == self._entry:
                return loaded
        return load(spec_from_file_location(name, self._entry, loader=SourceFileLoader(name, self._entry)))

    def run_as_script(self) -> None:
        sys.modules["__main__"] = main = ModuleType("__main__")
        main.__file__ = self._entry
        exec(self._compile(self._entry), vars(main))

    def _top_level_names(self) -> set[str]:
        return {
            os.path.splitext(name)[0]
            for folder in self.search_path
            for name in os.listdir(folder)
            if name.endswith(".py") or os.path.isfile(os.path.join(folder, name, "__init__.py"))
        }

    def _compile(self, path: str) -> CodeType:
        with open(path, "rb") as file:
            source = file.read()
        stubs = [(index, each) for index, each in enumerate(self._stubs) if os.path.samefile(each["path"], path)]
        if stubs:
            source = compile(source, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
            for index, each in stubs:
                source.body = with_stub(source.body, each["name"].partition(".")[0], index)
        return compile(source, path, "exec", dont_inherit=True)

    def _apply_stub(self, index: int, namespace: dict) -> None:
        key, name, value = (self._stubs[index][field] for field in ("key", "name", "value"))
        first, *attributes = name.split(".")
        if first not in namespace:
            return
        owner, original = None, namespace[first]
        for attribute in attributes:
            owner, original = original, getattr(original, attribute)
        canned = stub(self._channel, key, value)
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
