"""The `context` that a skill's function receives."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator

from .channel import Channel, for_trace

COROUTINE_FLAG = 0x80


class Context(dict):
    """Reads as `context["step"]` or as `context.step`."""

    def __getattr__(self, name: str) -> object:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


class CostBudgetSpent(Exception):
    pass


class DependencyError(Exception):
    pass


def is_async(function: object) -> bool:
    function = getattr(function, "__wrapped__", function)
    return bool(getattr(getattr(function, "__code__", None), "co_flags", 0) & COROUTINE_FLAG)


def stub(runner: Channel, name: str, value: object) -> Callable[..., object]:
    def call(*args: object, **kwargs: object) -> object:
        runner.send("stub", name=name, data=for_trace([*args, kwargs] if kwargs else args))
        return json.loads(json.dumps(value))

    return call


def create_context(runner: Channel, request: dict, is_awaitable: bool) -> Context:
    budget, spent, is_refused = request.get("budget"), 0, False

    def step(label: object, data: object = None) -> None:
        runner.send("step", label=str(label), data=for_trace(data))

    def spend(units: float = 1) -> bool:
        nonlocal spent, is_refused
        if not 0 <= units < float("inf"):
            raise ValueError(f"spend() takes a number of units, not {units!r}")
        is_granted = budget is None or round(spent + units, 9) <= budget
        runner.send("spend", units=units, isGranted=is_granted)
        if is_granted:
            spent += units
        elif is_refused:
            raise CostBudgetSpent(f"cost_budget is {budget}, and spend() has already returned False")
        is_refused = is_refused or not is_granted
        return is_granted

    def remote(kind: str, name: str) -> Callable[..., object]:
        def call(*args: object, **kwargs: object) -> object:
            nonlocal spent
            answer = runner.ask(kind=kind, name=name, args=[*args, kwargs] if kwargs else args)
            spent += answer["cost"]
            if "error" in answer:
                raise DependencyError(answer["error"])
            return answer["value"]

        return call

    def exposed(callables: dict[str, Callable[..., object]]) -> Context:
        return Context({name: awaitable(call) if is_awaitable else call for name, call in callables.items()})

    stubs = {name: stub(runner, name, value) for name, value in request["stubs"].items()}
    skills = {name: stubs.get(name) or remote("dependency", name) for name in request["dependencies"]}
    callbacks = {name: remote("callback", name) for name in request["callbacks"]}
    own = {"skills": exposed(skills), "step": step, "spend": spend}
    return Context({**request["context"], **exposed({**callbacks, **stubs}), **own})


def awaitable(call: Callable[..., object]) -> Callable[..., object]:
    """An async skill may await what it calls, or use the value at once."""

    def wrapped(*args: object, **kwargs: object) -> object:
        value = call(*args, **kwargs)
        if value is None or isinstance(value, bool):
            return Ready(value)
        members = {"__await__": lambda _: Ready(value).__await__()}
        # asyncio.gather puts its arguments in a dict.
        if isinstance(value, (dict, list)):
            members["__hash__"] = object.__hash__
        return type(type(value).__name__, (type(value),), members)(value)

    return wrapped


class Ready:
    def __init__(self, value: object) -> None:
        self._value = value

    def __await__(self) -> Generator[None, None, object]:
        yield from ()
        return self._value

    def __bool__(self) -> bool:
        return bool(self._value)
