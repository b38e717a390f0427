"""Compile the engines and the hot players with mypyc when a wheel is built.

An editable install stays plain Python, so that edits take effect. So does a wheel built without a
C compiler, or with TOURNEY_COMPILE=0.
"""

import fnmatch
import os
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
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
# The modules of one entry are fully optimised as one unit, so that calls among them are inlined.
# The rest are optimised lightly, which takes half as long. `*_ops` are mypyc's own helpers.
HOT_UNITS = [
    """*_ops rulesets/rng spire/actions spire/creature spire/fight_view spire/hero
    fight/applying fight/damage fight/deciding fight/enemies fight/piles fight/playing fight/queue
    fight/records fight/start fight/state fight/turns luck/independent_fight cards/base cards/steps
    monsters/base monsters/selection monsters/steps powers/base powers/common""",
    "chefshat/* core/referee",
    "search/outlook search/pace search/positions search/race search/turn search/yields",
]
# Each unit parses the same large headers, and needs memory in step with its size.
UNIT_BYTES = 1_000_000
# With more, the build would only wait for the largest unit, and need more memory.
MOST_COMPILERS = 8


class ParallelBuild(build_ext):
    """mypyc makes one shared library with a C file for each module, and a stub for each module."""

    def run(self):
        self.parallel = min(os.cpu_count() or 1, MOST_COMPILERS)
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"could not compile, so tourney will run as plain Python: {error}")
            for built in self.get_outputs():  # A stub is useless without the library.
                Path(built).unlink(missing_ok=True)

    def build_extensions(self):
        """setuptools would compile all the files of the library on one core."""
        library = self.extensions[0]
        units = group_in_units(library.sources)
        with ThreadPoolExecutor(self.parallel) as pool:
            jobs = [pool.submit(self.compile_unit, library, *each) for each in enumerate(units)]
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                print(f"Compiling tourney: {done} of {len(jobs)} parts are done", flush=True)
        library.sources = []
        # As `depends`, they have a library from an earlier build linked anew.
        library.extra_objects = library.depends = [made for job in jobs for made in job.result()]
        super().build_extensions()

    def compile_unit(self, library, number, sources):
        unit = Path(sources[0]).with_name(f"unit_{number}.c")
        unit.write_text("".join(f'#include "{Path(source).name}"\n' for source in sources))
        flags = list(library.extra_compile_args)
        if self.compiler.compiler_type == "unix":
            flags += ["-O2" if number < len(HOT_UNITS) else "-Og", "-Wno-error"]
            # A fused multiply-add does not round as Python does, which would change games.
            flags.append("-ffp-contract=off")
        if sys.platform == "linux":
            flags.append("-fno-plt")
        return self.compiler.compile(
            [str(unit)], self.build_temp, include_dirs=library.include_dirs, extra_postargs=flags
        )


def group_in_units(sources):
    """The hot units come first."""
    hot = [[file for name in unit.split() for file in c_files(name, sources)] for unit in HOT_UNITS]
    cold, size = defaultdict(list), 0
    for file in sources:
        if not any(file in unit for unit in hot):
            size += Path(file).stat().st_size
            cold[size // UNIT_BYTES].append(file)
    return [*hot, *cold.values()]


def c_files(module, sources):
    files = fnmatch.filter(sources, f"*{module.replace('/', '___')}.c")
    if not files:
        raise ValueError(f"{module} is in HOT_UNITS, but is not compiled")
    return files


def matching(patterns):
    return {file.as_posix() for pattern in patterns for file in Path().glob(pattern)}


def extensions():
    if "bdist_wheel" not in sys.argv or os.environ.get("TOURNEY_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    print("Compiling tourney: translating Python to C", flush=True)
    sources = sorted(matching(COMPILED) - matching(LEFT_OUT))
    # The build environment has none of the product's libraries, and the compiled code needs none.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify(
        [*flags, *sources], opt_level="1", debug_level="0", multi_file=True, group_name="tourney"
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": ParallelBuild})
