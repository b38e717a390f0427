"""What Bateni, Pratt and Whitehead published: their labels, and their results.

The labels have no licence, so they are downloaded by the user and never bundled.
"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from players.files.whole_files import write_whole
from rulesets.errors import InputError
from tourney.games.spire.synergy.labels import MOST_BYTES, parse_labels
from tourney.util.downloads import download
from tourney.util.errors import TourneyError
from tourney.util.saves import Saves

PINNED: Final = (
    "https://github.com/iambb5445/Language-based-Synergy-Detection/raw"
    "/8d6a88ec4a7093fc3c3509e2c50372ff43804740/StS%20Synergies%20-%20All%20Cards.csv"
)
# By class.
PUBLIC_COUNTS: Final = {1: 503, 0: 3332, -1: 140}
CAVEAT: Final = (
    "The study's figures are on 5,625 pairs: 947 positive, 4,553 none and 125 negative. Its public"
    " file has fewer, 3,975: 503, 3,332 and 140. Our prompt is also worded anew, so compare"
    " loosely."
)


class Result(NamedTuple):
    judge: str
    macro_f1: float
    f1: tuple[float, ...]  # in the order of `CLASSES`
    accuracy: float
    invalid: float


# The paper's Table II.
RESULTS: Final = (
    Result("GPT-4o", 0.56, (0.65, 0.88, 0.16), 0.81, 0),
    Result("GPT-4o-mini, tuned", 0.51, (0.52, 0.88, 0.13), 0.79, 0),
    Result("Gemini 1.5 Flash", 0.51, (0.51, 0.85, 0.17), 0.76, 0.15),
    Result("GPT-4o-mini", 0.47, (0.46, 0.78, 0.16), 0.68, 0),
    Result("Gemini 1.0 Pro", 0.33, (0.36, 0.50, 0.12), 0.42, 0.022),
)


def public_labels(saves: Saves, report: Callable[[str], object]) -> Path:
    """The file in the saves folder, which is downloaded and checked the first time."""
    file = saves.folder / "synergy-labels.csv"
    if not file.exists():
        report(f"Downloading the labels of Bateni, Pratt and Whitehead to {file}.")
        try:
            content = download(PINNED, MOST_BYTES)
            _check(content)
        except TourneyError as error:
            raise TourneyError(f"{error}; or give a copy with --labels FILE") from error
        saves.folder.mkdir(parents=True, exist_ok=True)
        write_whole(file, content)
    return file


def _check(content: bytes) -> None:
    wrong = f"what came from {PINNED} is not the published file"
    try:
        labels = parse_labels(content.decode("utf-8-sig"))
    except (InputError, UnicodeDecodeError) as error:
        raise TourneyError(f"{wrong}: it is no label matrix") from error
    if Counter(labels.values()) != PUBLIC_COUNTS:
        raise TourneyError(f"{wrong}: it has other numbers of labels")
