"""JSON lines to and from the runner, on descriptors that a skill's prints and reads do not touch."""

from __future__ import annotations

import itertools
import json
import math
import os
import re
import sys
from _thread import allocate_lock
from collections import deque
from collections.abc import MappingView

# `json` can write a fraction only as a float, so a Decimal goes through it as text that starts with this.
DECIMAL_MARK = os.urandom(16).hex()


class Channel:
    def __init__(self) -> None:
        for descriptor in (3, 4):
            os.set_inheritable(descriptor, False)
        self._input = open(3, "rb", closefd=False)
        self._output = open(4, "wb", closefd=False)
        self._reading = allocate_lock()
        self._writing = allocate_lock()
        self._ids = itertools.count()
        self._answers: dict[int, dict] = {}

    def receive(self) -> dict:
        """Ends the process if the runner has gone."""
        return json.loads(self._input.readline() or os._exit(1))

    def send(self, kind: str, /, **fields: object) -> None:
        line = to_json({"type": kind, **fields}).encode("utf-8", "backslashreplace")
        with self._writing:
            self._output.write(line + b"\n")
            self._output.flush()

    def ask(self, **fields: object) -> dict:
        """Waits for the runner's answer. Several threads may ask at once."""
        question = next(self._ids)
        self.send("ask", id=question, **fields)
        while True:
            with self._reading:
                if question in self._answers:
                    return self._answers.pop(question)
                answer = self.receive()
                self._answers[answer["id"]] = answer


def to_json(value: object) -> str:
    options = {"ensure_ascii": False, "allow_nan": False, "separators": (",", ":")}
    try:
        return json.dumps(value, **options)
    except (TypeError, ValueError):
        pass
    text = json.dumps(plain(value), default=lambda decimal: f"{DECIMAL_MARK}{decimal}", **options)
    return re.sub(f'"{DECIMAL_MARK}([^"]+)"', lambda match: match[1], text)


def plain(value: object) -> object:
    """The nearest thing that JSON can hold."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else json.dumps(value)
    if hasattr(value, "keys") and hasattr(value, "__getitem__") and not hasattr(value, "to_dict"):
        return {plain_key(key): plain(value[key]) for key in value.keys()}
    if isinstance(value, (list, tuple, range, deque, MappingView)):
        return [plain(item) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted((plain(item) for item in value), key=lambda item: (str(type(item)), sort_key(item)))
    if is_a(value, "decimal", "Decimal"):
        if not value.is_finite():
            return str(value)
        return int(value) if value == int(value) else value
    if is_a(value, "enum", "Enum"):
        return plain(value.value)
    if is_a(value, "uuid", "UUID") or is_a(value, "datetime", "timedelta") or isinstance(value, os.PathLike):
        return str(value)
    if hasattr(value, "__dataclass_fields__"):
        return {field.name: plain(getattr(value, field.name)) for field in sys.modules["dataclasses"].fields(value)}
    # Dates, NumPy values, Pydantic models and pandas tables.
    for method in ("isoformat", "tolist", "model_dump", "to_dict", "dict"):
        if hasattr(value, method):
            return plain(getattr(value, method)())
    raise TypeError(f"A value of type {type(value).__name__} cannot be written as JSON")


def plain_key(key: object) -> object:
    converted = plain(key)
    if isinstance(converted, (list, dict)):
        return json.dumps(converted, default=float)
    return str(converted) if is_a(converted, "decimal", "Decimal") else converted


def sort_key(item: object) -> object:
    return str(item) if item is None or isinstance(item, (list, dict)) else item


def is_a(value: object, module: str, name: str) -> bool:
    """`isinstance` without the cost of importing a module that the skill never used."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def for_trace(value: object) -> object:
    """What is only traced must never stop the skill."""
    try:
        return plain(value)
    except Exception:
        return repr(value)
