"""Compile the engines and the hot players with mypyc when a wheel is built.

An editable install stays plain Python, so that edits take effect. So does a wheel built without a
C compiler, or with TOURNEY_COMPILE=0.
"""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

_SPIRE_SEARCH = ("extras", "outlook", "pace", "positions", "quick", "race", "turn", "yields")
COMPILED = [
    "rulesets/**/*.py",
    "players/clock.py",
    "tourney/core/referee.py",
    "players/chefshat/features.py",
    "players/chefshat/rollouts.py",
    *[f"players/spire/search/{name}.py" for name in _SPIRE_SEARCH],
]
NEVER_COMPILED = ("__init__.py", "override.py", "contract.py", "plugins.py", "simple.py")


class AllOrNothing(build_ext):
    """Each module's extension is a stub for one shared library, and is useless without it."""

    def run(self):
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"could not compile, so tourney will run as plain Python: {error}")
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)


def extensions():
    if "bdist_wheel" not in sys.argv or os.environ.get("TOURNEY_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    files = {file for pattern in COMPILED for file in Path().glob(pattern)}
    sources = sorted(file.as_posix() for file in files if file.name not in NEVER_COMPILED)
    # The build environment has none of the product's libraries, and the compiled code needs none.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    level = os.environ.get("MYPYC_OPT_LEVEL", "1")
    return mypycify([*flags, *sources], opt_level=level, debug_level="0", group_name="tourney")


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
