"""Gives each call a fork of a process that has run nothing but the standard library, which is faster than a new one."""

from __future__ import annotations

import ast
import atexit
import functools
import gc
import os
import sys
import weakref
from collections.abc import Iterator
from importlib.machinery import BuiltinImporter, ExtensionFileLoader, PathFinder
from types import FunctionType

from .call import files_in_load_order, import_path, make
from .channel import Channel

STANDARD_LIBRARY = os.path.dirname(os.__file__)
# Installers and distributions add private hooks to Python's start-up, such as `_virtualenv`, which no skill imports.
# Those that install a company's certificates load certifi, which only names a file.
PART_OF_STARTUP = ("_", "apport_python_hook", "certifi", "skillwright_harness")
# Importing these reads no working folder or argument, prints nothing, and keeps nothing that two forks must not share.
PRELOADABLE = set(
    """__future__ abc argparse ast asyncio base64 binascii bisect calendar codecs collections concurrent configparser
    contextlib copy csv dataclasses datetime decimal difflib email enum fnmatch fractions functools glob gzip hashlib
    heapq hmac html http importlib inspect io ipaddress itertools json locale logging math mimetypes numbers operator os
    pathlib pickle platform pprint queue random re secrets shlex shutil signal socket ssl statistics string
    struct subprocess sys tarfile tempfile textwrap threading time traceback types typing unicodedata urllib uuid
    warnings xml zipfile zlib zoneinfo""".split()
)


def is_safe() -> bool:
    """Threads do not survive a fork, macOS's system libraries crash after one, and a package's state would be shared."""
    modules = [module for name, module in sys.modules.items() if not name.startswith(PART_OF_STARTUP)]
    paths = [getattr(module, "__file__", None) for module in modules]
    return sys.platform == "linux" and len(sys._current_frames()) == 1 and all(map(is_standard, paths))


def is_standard(path: str | None) -> bool:
    return path is None or path.startswith(STANDARD_LIBRARY + os.sep) and "-packages" not in path


def take_call(runner: Channel, can_fork: bool) -> None:
    """A process that is out of date exits without a word, and the runner starts another."""
    # Windows cannot rename a folder that a process is in.
    os.chdir(os.path.abspath(os.sep))
    installed = modification_times()
    request = runner.receive()
    if modification_times() != installed and request["isReused"]:
        sys.exit()
    if not (can_fork and "pipes" in request):
        runner.send("started")
        return make(runner, request)

    request = fork_for_each_call(runner, request, installed)
    inherited = set(sys.modules)
    try:
        make(runner, request)
        skip_teardown(inherited)
    finally:
        gc.unfreeze()


def fork_for_each_call(runner: Channel, request: dict, installed: list[int]) -> dict:
    """Returns only in a fork."""
    imports = opening_imports(request)
    preload(imports, import_path(request))
    preloaded = {name.partition(".")[0] for name in sys.modules}
    shadowing = preloaded & module_names(import_path(request))
    for descriptor in (1, 2, 3, 4):
        os.mkfifo(f"{request['pipes']}.{descriptor}", 0o600)
    # Keeps each fork's collector off these objects, whose pages it would otherwise copy.
    gc.freeze()
    while child := os.fork():
        runner.send("forked", pid=child)
        runner.send("exited", status=exit_status(child))
        request = runner.receive()
        now = (modification_times(), opening_imports(request), preloaded & module_names(import_path(request)))
        if now != (installed, imports, shadowing):
            sys.exit()
    take_over_descriptors(request)
    return request


def skip_teardown(inherited: set[str]) -> None:
    """Freeing every object takes longer than most calls. It is left out where it would run no code."""
    # Python's own first two steps, which do nothing a second time.
    getattr(sys.modules.get("threading"), "_shutdown", int)()
    sys.modules.get("atexit", atexit)._run_exitfuncs()
    loaders = [getattr(sys.modules[name], "__loader__", None) for name in sys.modules.keys() - inherited]
    has_native_code = any(each is BuiltinImporter or isinstance(each, ExtensionFileLoader) for each in loaders)
    has_own_streams = (sys.stdout, sys.stderr) != (sys.__stdout__, sys.__stderr__)
    if has_native_code or has_own_streams or len(sys._current_frames()) > 1 or any(map(has_finaliser, gc.get_objects())):
        return
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    os._exit(0)


def has_finaliser(value: object) -> bool:
    kind = type(value)
    return hasattr(kind, "__del__") or issubclass(kind, weakref.ref) and isinstance(value.__callback__, FunctionType)


def exit_status(child: int) -> int:
    _, status = os.waitpid(child, 0)
    return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def take_over_descriptors(request: dict) -> None:
    os.setsid()
    os.lseek(0, 0, os.SEEK_SET)
    for descriptor in (1, 2, 3, 4):
        pipe = os.open(f"{request['pipes']}.{descriptor}", os.O_RDONLY if descriptor == 3 else os.O_WRONLY)
        os.dup2(pipe, descriptor, inheritable=descriptor < 3)
        os.close(pipe)


def modification_times() -> list[int]:
    """Installing a package changes its folder, and may add a .pth file, which Python reads only at start-up."""
    return [os.stat(folder).st_mtime_ns if os.path.exists(folder) else 0 for folder in sys.path]


def module_names(folders: list[str]) -> set[str]:
    return {name.partition(".")[0] for folder in folders if os.path.isdir(folder) for name in os.listdir(folder)}


def opening_imports(request: dict) -> list[tuple[str, list[str]]]:
    """The standard modules that the skill imports before it does anything else, so importing them early changes nothing."""
    imports = []
    for path in files_in_load_order(request):
        try:
            with open(path, "rb") as file:
                leading, is_whole_file = leading_imports(file.read())
        except (OSError, SyntaxError, ValueError):
            break
        imports += leading
        if not is_whole_file:
            break
    return imports


@functools.lru_cache(maxsize=8)
def leading_imports(source: bytes) -> tuple[list[tuple[str, list[str]]], bool]:
    imports = []
    for module, names in each_import(ast.parse(source)):
        if module.partition(".")[0] not in PRELOADABLE:
            return imports, False
        imports.append((module, names))
    return imports, True


def each_import(tree: ast.Module) -> Iterator[tuple[str, list[str]]]:
    """Any other statement gives an empty name."""
    for statement in tree.body[ast.get_docstring(tree, clean=False) is not None :]:
        if isinstance(statement, ast.Import):
            yield from ((alias.name, []) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            yield statement.module, [alias.name for alias in statement.names]
        else:
            yield "", []


class NotStandard(BaseException):
    """Not an ImportError, which the standard library would catch."""


class OnlyStandardModules:
    """On `sys.meta_path`, this stops an import that a file of the skill or on PYTHONPATH would answer."""

    def __init__(self, folders: list[str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: list[str] | None, _target: object = None) -> None:
        spec = PathFinder.find_spec(name, path or [*self._folders, *sys.path])
        if spec and not is_standard(spec.origin):
            raise NotStandard


def preload(imports: list[tuple[str, list[str]]], folders: list[str]) -> None:
    sys.meta_path.insert(0, OnlyStandardModules(folders))
    try:
        for module, names in imports:
            __import__(module, fromlist=names)
    except (NotStandard, Exception):
        pass  # The call meets the same import itself.
    del sys.meta_path[0]
    for folder in folders:
        sys.path_importer_cache.pop(folder, None)
