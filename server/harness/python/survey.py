"""Says which declared packages this interpreter lacks, and imports none of them. See execution/environments/needs.ts."""

from __future__ import annotations

import json
import operator
import re
import sys
from importlib import import_module, metadata

ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def release_of(version: str) -> list[int]:
    digits = re.search(r"\d+(\.\d+)*", version)
    return [int(part) for part in digits[0].split(".")] if digits else []


def satisfies(version: str, specifiers: str) -> bool:
    """By release numbers alone, since `packaging` may well be absent."""
    for sign, written in re.findall(r"([<>]=?|[=!~]=)=?\s*([\w.*]+)", specifiers):
        wanted = release_of(written)
        have, bound = ((each + [0] * 8)[:8] for each in (release_of(version), wanted))
        if sign in ORDER:
            holds = ORDER[sign](have, bound)
        elif sign == "~=":
            holds = have >= bound and have[: len(wanted) - 1] == wanted[:-1]
        else:
            is_equal = have[: len(wanted)] == wanted if written.endswith("*") else have == bound
            holds = is_equal == (sign == "==")
        if not holds:
            return False
    return True


def applies(marker: str) -> bool:
    """A marker that cannot be evaluated is taken to be for another system."""
    for module in ("packaging.markers", "pip._vendor.packaging.markers"):
        try:
            return import_module(module).Marker(marker).evaluate()
        except (ImportError, ValueError):
            continue
    return False


def is_missing(name: str, requirement: str, installed: dict[str, str]) -> bool:
    wanted, _, marker = requirement.partition(";")
    if marker and not applies(marker):
        return False
    return name not in installed or not satisfies(installed[name], "" if "/" in wanted else wanted)


def main(question: dict) -> None:
    installed: dict[str, str] = {}
    for each in metadata.distributions():
        about = each.metadata
        installed.setdefault(re.sub(r"[-_.]+", "-", about.get("Name") or "").lower(), about.get("Version") or "")
    missing = [name for name, requirement in question["packages"] if is_missing(name, requirement, installed)]
    base = {
        "executable": sys.executable,
        "sitePackages": [folder for folder in sys.path if folder.endswith("-packages")],
        "isSuitable": satisfies(sys.version, question["python"]),
    }
    print(json.dumps({"missing": list(dict.fromkeys(missing)), "base": base}))


main(json.loads(sys.argv[1]))
