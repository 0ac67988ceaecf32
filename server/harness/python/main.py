"""Starts the harness without leaving its folder where a skill's imports would look."""

import os
import sys

STARTUP_MODULES = set(sys.modules)
HERE = os.path.dirname(os.path.realpath(__file__))

sys.path[:] = [HERE, *(folder for folder in sys.path if os.path.realpath(folder) != HERE)]
if __name__ == "__main__":
    from skillwright_harness.worker import serve

    del sys.path[0]
    serve(STARTUP_MODULES)
else:
    # A process that `multiprocessing` spawns runs this file again, then looks for the skill's functions by name.
    from skillwright_harness.own_code import PACKAGE_VARIABLE, create_package

    del sys.path[0]
    create_package(os.environ[PACKAGE_VARIABLE])
