"""Waits for one call and makes it. The messages are described in server/src/execution/messages.ts."""

import os
import sys

startup_modules = set(sys.modules)
here = os.path.dirname(os.path.realpath(__file__))
sys.path[:] = [here, *(folder for folder in sys.path if os.path.realpath(folder) != here)]

# The harness keeps its bytecode, as any installed package does. The skill's folder gets none.
skill_setting, sys.dont_write_bytecode = sys.dont_write_bytecode, False
from skillwright_harness import call, channel, forking  # noqa: E402

sys.dont_write_bytecode = skill_setting
del sys.path[0]
can_fork = forking.is_safe()

# The skill must not find what only the harness has imported: its own token.py comes before the standard one, and
# `import importlib` brings no `importlib.util`.
for name in sys.modules.keys() - startup_modules:
    module = sys.modules.pop(name)
    parent, _, attribute = name.rpartition(".")
    if parent in startup_modules:
        vars(sys.modules[parent]).pop(attribute, None)

if __name__ == "__main__":
    forking.take_call(channel.Channel(), can_fork)
else:
    # A process that `multiprocessing` spawns runs this file again, then looks for the skill's functions by name.
    call.create_package(os.environ[call.PACKAGE_VARIABLE])
