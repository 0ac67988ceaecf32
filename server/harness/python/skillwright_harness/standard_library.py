"""Tells whether the standard library has been patched, which every later call in the process would see."""

from __future__ import annotations

import os
import sys
from types import ModuleType

from .own_code import is_inside, is_installed

STANDARD_LIBRARY = os.path.dirname(os.__file__)
# Packages such as openpyxl add to this as plug-ins do, which concerns only a skill that imports it too.
REGISTRY = "mimetypes"
# Python and the common packages set these in passing: `typing_extensions` brings newer versions of typing's helpers.
UNWATCHED = ("typing", "tempfile", REGISTRY)
MISSING = object()


class Snapshot:
    """The members of the standard modules that are loaded now, and of their classes."""

    def __init__(self) -> None:
        modules = {name: members_of(name) for name in list(sys.modules) if is_standard(name) and name not in UNWATCHED}
        values = [value for members in modules.values() for value in list(members.values())]
        classes = {id(each): each for each in values if issubclass(type(each), type)}
        self._copies = [(members, members.copy()) for members in [*modules.values(), *map(vars, classes.values())]]

    def has_changed(self) -> bool:
        return any(
            before.get(name, MISSING) is not value and is_patch(name, before.get(name, MISSING), value)
            for members, before in self._copies
            for name, value in list(members.items())
        )


def is_patch(name: str, old: object, new: object) -> bool:
    """Not a submodule or a class that is loaded at first use, a private cache, or an equal value."""
    if old is MISSING and (type(new) is ModuleType or type(new) is type and is_standard(new.__module__)):
        return False
    return callable(new) or not (name.startswith("_") or type(old) is type(new) in (str, int, tuple) and old == new)


def is_standard(name: str) -> bool:
    path = location_of(name)
    return is_inside(path, STANDARD_LIBRARY) and not is_installed(path) if path else name in sys.builtin_module_names


def members_of(name: str) -> dict:
    # Through `__dict__`, because a lazy module loads itself when asked for an attribute.
    try:
        return object.__getattribute__(sys.modules[name], "__dict__")
    except (KeyError, AttributeError):
        return {}


def location_of(name: str) -> str | None:
    members = members_of(name)
    try:
        path = members.get("__file__") or next(iter(members.get("__path__", ())), None)
    except Exception:
        return None
    return path if isinstance(path, str) else None
