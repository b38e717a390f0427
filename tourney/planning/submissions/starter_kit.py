"""A folder that is a working entry, for its author to improve."""

from pathlib import Path
from typing import Final

import jinja2

from players.files.user_files import exists, is_folder
from players.kinds.builtin import quick_rivals
from rulesets import get_ruleset
from rulesets.errors import InputError, pick
from rulesets.plugins import load_part
from tourney.planning.submissions.defining import BOT_FILE

# With the file that holds the bot.
LANGUAGES: Final = {"python": "bot.py", "javascript": "bot.js"}


def write_starter_kit(ruleset: str, language: str, folder: Path) -> list[Path]:
    """It never replaces a file."""
    rules, code = get_ruleset(ruleset), LANGUAGES[pick("language", language, LANGUAGES)]
    files = [folder / name for name in (code, BOT_FILE, "README.md")]
    if exists(folder) and not is_folder(folder):
        raise InputError(f"{folder} is a file; name a folder for the kit")
    if taken := next(filter(exists, files), None):
        raise InputError(f"there is already a file {taken}; name a new folder for the kit")
    # A game's own `choose` templates hide the ones that take any legal action.
    places = filter(None, [load_part(rules.name, "starter"), Path(__file__).with_name("kit")])
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(list(places)),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    facts = {"rules": rules, "code": code, "rival": quick_rivals(rules.name)[0]}
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        file.write_text(templates.get_template(f"{file.name}.jinja").render(facts), "utf-8")
    return files
