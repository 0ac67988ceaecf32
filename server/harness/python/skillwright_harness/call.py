"""One call of a skill: a function, or a script run as `python script.py` would run it."""

from __future__ import annotations

import contextlib
import os
import sys
import traceback
from collections.abc import Awaitable, Callable

from .channel import Channel
from .context import create_context
from .own_code import HARNESS, OwnCode, is_async, is_inside

VARIADIC_FLAG = 0x04


def is_script(request: dict) -> bool:
    return request["call"] not in ("function", "kwargs")


def call(channel: Channel, request: dict, own: OwnCode) -> int:
    """Returns the exit code that a process of its own would have had."""
    try:
        sys.argv[:] = [os.path.normpath(request["path"]), *(request["args"] if is_script(request) else [])]
        if not is_script(request):
            call_function(channel, request, own)
            return 0
        if "input" in request:
            os.dup2(descriptor_holding(request["input"]), 0)
        own.run_as_script()
        return 0
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        report_crash(channel, error)
        return 1


def call_function(channel: Channel, request: dict, own: OwnCode) -> None:
    function = getattr(own.import_entry(), request.get("functionName") or "execute_skill", None)
    if not callable(function):
        channel.send("no-function")
        return
    if request["call"] == "kwargs":
        value = function(**request["parameters"])
    else:
        value = with_context(function, request["parameters"], create_context(channel, request, is_async(function)))
    channel.send("result", value=settled(value) if hasattr(type(value), "__await__") else value)


def with_context(function: Callable[..., object], parameters: dict, context: dict) -> object:
    """The function may take the context by position, by keyword only, or not at all."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_argcount != 1 or code.co_flags & VARIADIC_FLAG:
        return function(parameters, context)
    keywords = code.co_varnames[1 : 1 + code.co_kwonlyargcount]
    return function(parameters, context=context) if "context" in keywords else function(parameters)


def settled(value: Awaitable) -> object:
    import asyncio  # Slow to import, and few skills need it.

    async def wait() -> object:
        return await value

    return asyncio.run(wait())


def descriptor_holding(text: str) -> int:
    import tempfile

    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        return os.dup(file.fileno())


def report_crash(channel: Channel, error: BaseException) -> None:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if is_skills_concern(frame.filename)]
    channel.send("crash", message=f"{type(error).__name__}: {error}")
    with contextlib.suppress(OSError):
        os.write(2, "".join(report.format()).encode("utf-8", "backslashreplace"))


def is_skills_concern(path: str) -> bool:
    return not is_inside(path, HARNESS) and "importlib" not in path
