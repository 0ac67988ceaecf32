"""Starts the harness without leaving its folder where a skill's imports would look."""

import os
import sys

STARTUP_MODULES = set(sys.modules)
HERE = os.path.dirname(os.path.realpath(__file__))

sys.path[:] = [HERE, *(folder for folder in sys.path if os.path.realpath(folder) != HERE)]
from skillwright_harness.worker import serve  # noqa: E402

del sys.path[0]
serve(STARTUP_MODULES)
