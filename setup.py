"""Compile the engines and the hot players with mypyc when a wheel is built.

An editable install stays plain Python, so that edits take effect. So does a wheel built without a
C compiler, or with TOURNEY_COMPILE=0.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

_SPIRE_SEARCH = ("extras", "outlook", "pace", "positions", "quick", "race", "turn", "yields")
_SPIRE_READERS = ("fight_setup", "names", "profile_start", "run/positions", "run/view_reading")
COMPILED = [
    "rulesets/**/*.py",
    "players/clock.py",
    "tourney/core/referee.py",
    "players/chefshat/features.py",
    "players/chefshat/rollouts.py",
    *[f"players/spire/search/{name}.py" for name in _SPIRE_SEARCH],
]
# The Spire's readers run once for a game. Its content must stay in, however seldom it runs, since
# plain Python cannot subclass a compiled class.
LEFT_OUT = [
    "rulesets/**/__init__.py",
    *[f"rulesets/{name}.py" for name in ("contract", "override", "plugins", "simple")],
    *[f"rulesets/spire/{name}.py" for name in _SPIRE_READERS],
]


class ParallelBuild(build_ext):
    """mypyc makes one shared library with a C file for each module, and a stub for each module."""

    def run(self):
        self.parallel = True
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"could not compile, so tourney will run as plain Python: {error}")
            for built in self.get_outputs():  # A stub is useless without the library.
                Path(built).unlink(missing_ok=True)

    def build_extension(self, ext):
        """setuptools would compile all the files of one extension on one core."""

        def compile_one(source):
            (made,) = self.compiler.compile(
                [source],
                output_dir=self.build_temp,
                include_dirs=ext.include_dirs,
                extra_postargs=ext.extra_compile_args,
            )
            return made

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            ext.extra_objects += pool.map(compile_one, ext.sources[1:])
        del ext.sources[1:]
        super().build_extension(ext)


def matching(patterns):
    return {file.as_posix() for pattern in patterns for file in Path().glob(pattern)}


def extensions():
    if "bdist_wheel" not in sys.argv or os.environ.get("TOURNEY_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    sources = sorted(matching(COMPILED) - matching(LEFT_OUT))
    # The build environment has none of the product's libraries, and the compiled code needs none.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify(
        [*flags, *sources], opt_level="1", debug_level="0", multi_file=True, group_name="tourney"
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": ParallelBuild})
