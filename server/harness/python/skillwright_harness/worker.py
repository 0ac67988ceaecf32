"""A warm interpreter that takes one call at a time, and lets none of them see what another has left behind."""

from __future__ import annotations

import atexit
import contextlib
import gc
import importlib
import os
import signal
import sys

from .call import call, is_script
from .channel import Channel
from .own_code import PACKAGE, PACKAGE_VARIABLE, OwnCode
from .shared_code import SharedCode
from .standard_library import Snapshot


def serve(startup_modules: set[str]) -> None:
    channel, worker = Channel(), None
    for message in iter(channel.receive, None):
        # Anything else is an answer that its call did not wait for.
        if message["type"] == "call":
            worker = worker or Worker(channel, SharedCode(message, OwnCode(channel, message)), startup_modules)
            worker.take(message)


class Worker:
    """All of its calls are to one entry."""

    def __init__(self, channel: Channel, shared: SharedCode, startup_modules: set[str]) -> None:
        self._channel = channel
        self._shared = shared
        self._startup_modules = startup_modules
        self._environment = dict(os.environ)
        self._can_fork = False
        self._is_new = True

    def take(self, request: dict) -> None:
        os.chdir(request["folder"])
        own = OwnCode(self._channel, request)
        variables = {"PWD": request["folder"], PACKAGE_VARIABLE: own.package_folder}
        os.environ.update(variables)
        self._environment.update(variables)
        if request["isOnlyCall"]:
            self._call_and_exit(request, own)
        if self._is_new or "keep" in request:
            self._shared.keep(**(self._shared.opening() if self._is_new else request["keep"]))
            self._environment, self._can_fork, self._is_new = dict(os.environ), can_fork(), False
        if self._shared.is_stale():
            self._channel.send("stale", patchers=self._shared.patchers)
            sys.exit()
        if self._can_fork:
            status = self._call_in_fork(request, own)
        elif is_script(request):
            self._call_and_exit(request, own)
        else:
            status = self._call_here(request, own)
        # Windows cannot remove a folder that a process is in.
        os.chdir(os.path.abspath(os.sep))
        for descriptor in (1, 2):
            os.write(descriptor, request["endMark"].encode())
        self._channel.send("done", status=status)

    def _call_in_fork(self, request: dict, own: OwnCode) -> int:
        """Returns the exit code, or minus the signal that ended the call."""
        flush_output()
        # Keeps the child's collector off the parent's objects, whose pages it would otherwise copy.
        gc.freeze()
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            # Unlike `random`, NumPy would give every fork the same numbers.
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            self._call_and_exit(request, own)
        _, status = os.waitpid(child, 0)
        with contextlib.suppress(OSError):
            os.killpg(child, signal.SIGKILL)
        return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)

    def _call_and_exit(self, request: dict, own: OwnCode) -> None:
        """Ends as Python does, but without tearing down every package, which takes longer than most calls."""
        status = 1
        try:
            self._install(own)
            status = call(self._channel, request, own)
            # A script's threads are part of its work. A function's work ends with its result.
            if is_script(request) and "threading" in sys.modules:
                sys.modules["threading"]._shutdown()
            atexit._run_exitfuncs()
            private, (keep, _) = self._shared.private_modules(), self._shared.review()
            unload([*private, "__main__"] if is_script(request) else private)
            gc.collect()
            # A skill that sets variables may be doing so for a package that reads them on import.
            if keep["names"] and self._environment == dict(os.environ):
                self._channel.send("imported", keep=keep)
        finally:
            os._exit(status)

    def _call_here(self, request: dict, own: OwnCode) -> int:
        search_path, modules = list(sys.path), dict(sys.modules)
        streams, threads = (sys.stdin, sys.stdout, sys.stderr), python_threads()
        handlers = log_handlers()
        importlib.invalidate_caches()
        self._install(own)
        standard_library = Snapshot()
        status = call(self._channel, request, own)
        for logger, handler in log_handlers() - handlers:
            logger.removeHandler(handler)
            handler.close()
        keep, has_other_imports = self._shared.review()
        unload(self._shared.private_modules())
        has_patched = standard_library.has_changed() or any("." in stub["name"] for stub in request["functionStubs"])
        has_changed_streams = streams != (sys.stdin, sys.stdout, sys.stderr) or any(each.closed for each in streams)
        has_changed_process = python_threads() > threads or self._environment != dict(os.environ)
        if has_other_imports or has_patched or has_changed_streams or has_changed_process:
            os._exit(status)
        sys.path[:] = search_path
        sys.modules.update(modules)
        self._shared.keep(**keep)
        return status

    def _install(self, own: OwnCode) -> None:
        own.install(self._startup_modules)
        if self._shared not in sys.meta_path:
            sys.meta_path.insert(0, self._shared)


def can_fork() -> bool:
    """Threads do not survive a fork, and macOS's system libraries crash after one."""
    if not hasattr(os, "fork") or sys.platform == "darwin" or python_threads() > 1:
        return False
    if native_threads() > 1:
        # Libraries that are prepared for a fork, such as NumPy's OpenBLAS, stop their threads at the first one.
        os.waitpid(os.fork() or os._exit(0), 0)
    return native_threads() <= 1


def python_threads() -> int:
    """Without `threading`, which adds work to every fork once it is imported."""
    return len(sys._current_frames())


def native_threads() -> int:
    count = 0
    with contextlib.suppress(OSError):
        for thread in os.listdir("/proc/self/task"):
            with contextlib.suppress(OSError), open(f"/proc/self/task/{thread}/comm") as name:
                # The allocator that comes with pandas's Arrow does without its thread in a fork.
                count += "jemalloc" not in name.read()
    return count


def log_handlers() -> set[tuple]:
    """One that outlived its call would write to that call's folder, and turn `basicConfig` into a no-op."""
    root = getattr(sys.modules.get("logging"), "root", None)
    loggers = [root, *root.manager.loggerDict.values()] if root else []
    return {(logger, handler) for logger in loggers for handler in getattr(logger, "handlers", ())}


def unload(names: list[str]) -> None:
    """Emptying the modules also flushes the files that they left open."""
    for name in [*names, PACKAGE]:
        if name in sys.modules:
            vars(sys.modules.pop(name)).clear()
    flush_output()


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
