"""Starts the harness without leaving its folder where a skill's imports would look."""

import os
import sys


def main() -> None:
    startup_modules = set(sys.modules)
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [here, *(folder for folder in sys.path if os.path.realpath(folder) != here)]
    from skillwright_harness.worker import serve

    del sys.path[0]
    serve(startup_modules)


if __name__ == "__main__":
    main()
