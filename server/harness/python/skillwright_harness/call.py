"""One call of a skill: a function, or a script run as `python script.py` would run it."""

from __future__ import annotations

import os
import sys
from collections.abc import Awaitable, Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import CodeType, MethodType, ModuleType, TracebackType

from . import registered
from .channel import Channel
from .context import create_context, is_async
from .stubs import install_stubs

HARNESS = os.path.dirname(__file__)
PACKAGE = "skillwright_skill"
PACKAGE_VARIABLE = "SKILLWRIGHT_PACKAGE"
VARIADIC_FLAG = 0x04


def make(runner: Channel, request: dict) -> None:
    """Python then ends as it always does: it waits for threads, runs exit handlers and flushes files."""
    entry = os.path.normpath(request["path"])
    os.chdir(request["folder"])
    os.environ["PWD"] = request["folder"]
    sys.argv[:] = [entry, *request["args"]]
    sys.orig_argv = [sys.executable, *sys.argv]
    sys.path[:0] = import_path(request)
    try:
        compile_file = install_stubs(runner, request["functionStubs"])
        if request["call"] == "module":
            exec(compile_file(entry), module_namespace(entry, request["root"]))
        elif is_script(request):
            exec(compile_file(entry), main_namespace(entry))
        elif "registered" in request:
            call_function(runner, request, registered_function(entry, request, compile_file))
        else:
            module = import_entry(entry, package_folder(request))
            call_function(runner, request, find_function(module, request.get("functionName") or "execute_skill"))
    except SystemExit:
        raise
    except BaseException as error:
        runner.send("crash", message=f"{type(error).__name__}: {error}")
        error.__traceback__ = without_harness(error.__traceback__)
        sys.excepthook(type(error), error, error.__traceback__)
        raise SystemExit(1) from None


def is_script(request: dict) -> bool:
    return request["call"] not in ("function", "kwargs")


def import_path(request: dict) -> list[str]:
    """What comes before the interpreter's own folders."""
    if request["call"] == "module":
        return [os.path.normpath(request["root"])]
    if "registered" in request:
        return []
    if is_script(request):
        return [] if getattr(sys.flags, "safe_path", False) else [os.path.dirname(os.path.realpath(request["path"]))]
    return list(dict.fromkeys(map(os.path.normpath, [os.path.dirname(request["path"]), request["root"]])))


def package_folder(request: dict) -> str:
    root, path = request["root"], request["path"]
    return os.path.normpath(root if path.startswith(f"{root}/") else os.path.dirname(path))


def files_in_load_order(request: dict) -> list[str]:
    """The packages of a function or a module are initialised before it."""
    files, folder = [request["path"]], os.path.dirname(request["path"])
    while request["call"] in ("function", "kwargs", "module") and len(folder) >= len(package_folder(request)):
        files.insert(0, os.path.join(folder, "__init__.py"))
        folder = os.path.dirname(folder) if folder != os.sep else ""
    return list(filter(os.path.isfile, files))


def main_namespace(script: str) -> dict:
    namespace = vars(sys.modules["__main__"])
    for name in [name for name in namespace if not name.startswith("__")]:
        del namespace[name]
    namespace.update(__file__=script, __doc__=None, __loader__=SourceFileLoader("__main__", script))
    return namespace


def module_namespace(script: str, root: str) -> dict:
    """As `python -m` in the skill's folder would prepare it."""
    name = os.path.splitext(os.path.relpath(script, root))[0].replace(os.sep, ".")
    spec = spec_from_file_location(name, script, submodule_search_locations=None)
    if spec.parent:
        import_module(spec.parent)
    namespace = main_namespace(script)
    namespace.update(__package__=spec.parent, __spec__=spec)
    return namespace


def create_package(folder: str) -> None:
    """The skill's folder becomes a package, so that relative imports work."""
    os.environ[PACKAGE_VARIABLE] = folder
    initializer = os.path.join(folder, "__init__.py")
    if os.path.isfile(initializer):
        load(spec_from_file_location(PACKAGE, initializer))
    else:
        sys.modules[PACKAGE] = package = module_from_spec(ModuleSpec(PACKAGE, None, is_package=True))
        package.__path__.append(folder)


def import_entry(entry: str, folder: str) -> ModuleType:
    """Loads the very file, whatever its name, as a module of the skill's package."""
    create_package(folder)
    *folders, file = os.path.relpath(entry, folder).split(os.sep)
    parent = import_module(".".join([PACKAGE, *folders]))
    name = f"{parent.__name__}.{os.path.splitext(file)[0].replace('.', '_')}"
    for loaded in (parent, sys.modules.get(name)):
        if getattr(loaded, "__file__", None) == entry:
            return loaded
    return load(spec_from_file_location(name, entry, loader=SourceFileLoader(name, entry)))


def load(spec: ModuleSpec) -> ModuleType:
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def find_function(module: ModuleType, name: str) -> object:
    """A method that needs an instance gets one, made with no arguments."""
    owner_name, _, member = name.rpartition(".")
    owner = getattr(module, owner_name, None) if owner_name else module
    if isinstance(owner, type):
        declared = next((vars(each)[member] for each in owner.__mro__ if member in vars(each)), None)
        if declared is not None and not isinstance(declared, (staticmethod, classmethod)):
            owner = owner()
    return getattr(owner, member, None)


def registered_function(entry: str, request: dict, compile_file: Callable[..., CodeType]) -> object:
    kept = registered.watch_decorator(entry, request["registered"]["line"], compile_file)
    registered.add_project_folders(request["root"], entry)
    name = registered.module_name(entry)
    module = import_module(name) if name else import_entry(entry, os.path.dirname(entry))
    if not kept:
        return None
    owner, _, _ = request["functionName"].rpartition(".")
    if not owner and not isinstance(kept[0], staticmethod):
        return kept[0]
    return kept[0].__get__(getattr(module, owner)() if owner else module)


def call_function(runner: Channel, request: dict, function: object) -> None:
    if not callable(function):
        runner.send("no-function")
        return
    context = create_context(runner, request, is_async(function))
    keyword = request.get("registered", {}).get("contextParameter")
    if request["call"] == "kwargs":
        value = function(**request["parameters"], **({keyword: context} if keyword else {}))
    elif "registered" in request:
        value = function(request["parameters"], **({keyword: context} if keyword else {}))
    else:
        value = with_context(function, request["parameters"], context)
    runner.send("result", value=awaited(value) if hasattr(type(value), "__await__") else value)


def with_context(function: Callable[..., object], parameters: dict, context: dict) -> object:
    """The function may take the context by position, by keyword only, or not at all."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_argcount != 1 + isinstance(function, MethodType) or code.co_flags & VARIADIC_FLAG:
        return function(parameters, context)
    keywords = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
    return function(parameters, context=context) if "context" in keywords else function(parameters)


def awaited(value: Awaitable) -> object:
    import asyncio  # Slow to import, and few skills need it.

    async def wait() -> object:
        return await value

    return asyncio.run(wait())


def without_harness(traceback: TracebackType | None) -> TracebackType | None:
    kept = []
    while traceback:
        path = traceback.tb_frame.f_code.co_filename
        if not path.startswith(HARNESS) and "importlib" not in path:
            kept.append(traceback)
        traceback = traceback.tb_next
    for outer, inner in zip(kept, [*kept[1:], None]):
        outer.tb_next = inner
    return kept[0] if kept else None
