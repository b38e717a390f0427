"""Folders of submissions."""

import zipfile
from io import BytesIO
from textwrap import dedent

from tourney.planning.experiment import Experiment
from tourney.planning.submissions.entering import read_submissions, try_submissions

GOOD = "class Bot:\n    def choose(self, view, actions):\n        return actions[0]\n"
QUICK = ["-o", "matches=1", "--games", 4, "--workers", 1]


def bot(*body, before=""):
    """A class whose `choose` runs these lines, and then takes the first action."""
    lines = "".join(f"        {line}\n" for line in body)
    return dedent(before) + "\n" + GOOD.replace("        return", f"{lines}        return")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def entered(saves, folder, ruleset="chefshat", runs_code=False, **keys):
    experiment = Experiment(ruleset, keys.pop("entrants", []), submissions=folder, **keys)
    read = read_submissions(experiment, saves)
    return try_submissions(read, workers=2) if runs_code else read


def reasons(experiment):
    return {each.player: each.full_reason for each in experiment.rejected}
