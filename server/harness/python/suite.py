"""Runs one file with pytest, and reports each test as a SuiteMessage of server/src/execution/messages.ts."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

os.set_inheritable(4, False)
channel = open(4, "wb", buffering=0, closefd=False)


def send(kind: str, **fields: object) -> None:
    channel.write(json.dumps({"type": kind, **fields}).encode() + b"\n")


def name_of(node_id: str) -> str:
    return node_id.partition("::")[2]


def message_of(report: pytest.TestReport | pytest.CollectReport) -> str:
    if report.skipped:
        return f"xfail {report.wasxfail}".strip() if hasattr(report, "wasxfail") else report.longrepr[2]
    crash = getattr(report.longrepr, "reprcrash", None)
    errors = [line[1:].strip() for line in report.longreprtext.splitlines() if line.startswith("E ")]
    return crash.message if crash else "\n".join(errors) or report.longreprtext


class Reporter:
    def __init__(self, file: Path, chosen: list[str] | None) -> None:
        self.file = file
        self.chosen = chosen
        self.reports: list[pytest.TestReport] = []
        self.was_cut_short = False

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        """No coverage is measured, so a project that asks for it runs without its plugin too."""
        if not find_spec("pytest_cov"):
            for option in ("--cov", "--cov-report", "--cov-config", "--cov-fail-under"):
                parser.addoption(option, nargs="?")
            parser.addoption("--cov-branch", action="store_true")

    def pytest_collection(self, session: pytest.Session) -> bool | None:
        """pytest would run a file that is named to it even where the project's settings leave that file out."""
        for part in [*reversed(self.file.parents), self.file][1:] if hasattr(pytest, "version_tuple") else []:
            path = Path.cwd() / part
            if session.gethookproxy(path).pytest_ignore_collect(collection_path=path, config=session.config):
                session.items = []
                return True
        return None

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self.chosen is not None:
            items[:] = [item for item in items if name_of(item.nodeid).partition("[")[0] in self.chosen]

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            status = "skipped" if report.skipped else "errored"
            log = report.longreprtext if report.failed else ""
            send("test", name=name_of(report.nodeid), status=status, message=message_of(report), log=log)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        send("collected", names=[name_of(item.nodeid) for item in session.items])

    def pytest_keyboard_interrupt(self) -> None:
        """Also called for `pytest.exit`, which may give any exit code."""
        self.was_cut_short = True

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.reports = []
        send("began", name=name_of(nodeid))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.reports.append(report)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        """A test has a report for its setup, each subtest, its body and its teardown."""
        failure = next((each for each in self.reports if each.failed), None)
        last = [each for each in self.reports if each.when != "teardown"][-1]
        about = {"name": name_of(nodeid), "durationMs": sum(each.duration for each in self.reports) * 1000}
        if failure:
            status = "failed" if failure.when == "call" else "errored"
            log = "\n".join(filter(None, [failure.capstdout, failure.capstderr, failure.longreprtext]))
            send("test", **about, status=status, message=message_of(failure), log=log)
        elif last.passed and last.when == "call":
            send("test", **about, status="passed", message="")
        else:
            send("test", **about, status="skipped", message=message_of(last) if last.skipped else "")


def main(file: str, chosen: list[str] | None) -> int:
    # The runner removes the temporary folder.
    caches = tempfile.mkdtemp()
    os.environ.update(HYPOTHESIS_STORAGE_DIRECTORY=f"{caches}/hypothesis", COVERAGE_FILE=f"{caches}/coverage")
    options = ["-o", f"cache_dir={caches}/pytest", "--tb=short", "--color=no", "--maxfail=0", "--junit-xml="]
    # A project's settings for a whole run, such as its least coverage, cannot hold for one file.
    plugins = {"pytest_cov": "--no-cov", "xdist": "-n0"}
    options += [option for module, option in plugins.items() if find_spec(module)]
    reporter = Reporter(Path(file), chosen)
    status = pytest.main([*options, os.path.join(os.curdir, file)], plugins=[reporter])
    usual = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
    if status in usual and not reporter.was_cut_short:
        send("ended")
    return 0 if status == pytest.ExitCode.NO_TESTS_COLLECTED else status


if __name__ == "__main__":
    # As under `python -m pytest`, with a project of the src layout installed.
    sys.path[0] = os.getcwd()
    if os.path.isfile("pyproject.toml") and os.path.isdir("src"):
        sys.path.insert(1, os.path.abspath("src"))
    if not find_spec("pytest"):
        send("no-pytest")
        sys.exit()
    import pytest

    sys.exit(main(sys.argv[1], json.loads(sys.argv[2])))
