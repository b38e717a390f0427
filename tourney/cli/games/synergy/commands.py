"""The subcommands of `tourney synergy`, and their flags."""

from pathlib import Path
from typing import Annotated, Final

import typer

from tourney.cli.options import (
    JsonOption,
    MaxCallsOption,
    MaxCostOption,
    SavesOption,
    WorkersOption,
    YesOption,
    command_group,
)
from tourney.core.spending import Limits
from tourney.util.saves import Saves

cli = command_group("Judge which pairs of Spire cards do more together than apart.")

# Of the numbers that the database takes. As a `max` it would fill the help.
_LARGEST: Final = 2**63 - 1


def _storable(given: int | None) -> int | None:
    if given is not None and not 0 <= given <= _LARGEST:
        raise typer.BadParameter(f"{given} is not from 0 to {_LARGEST:,}")
    return given


RunArgument = Annotated[
    int | None, typer.Argument(metavar="RUN", callback=_storable, help="Default: the latest.")
]
SampleSeedOption = Annotated[
    int, typer.Option("--seed", metavar="S", callback=_storable, help="Decides the sample.")
]
PairsOption = Annotated[
    list[str] | None,
    typer.Option("--pair", metavar="FIRST,SECOND", help="Only this pair. It can be repeated."),
]


@cli.command(short_help="Score a judge on the labelled pairs.")
def run(
    judge: Annotated[
        str, typer.Option("--judge", metavar="NAME", help="An LLM player, or simulator.")
    ],
    labels: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CSV matrix. Default: download the study's."),
    ] = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only so many, stratified by class.")
    ] = None,
    seed: SampleSeedOption = 0,
    hold_out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Leave out the pairs of this export.")
    ] = None,
    keyword: Annotated[
        str | None, typer.Option(metavar="WORD", help="The prompt's word for it. Default: combo.")
    ] = None,
    json_answer: Annotated[
        bool, typer.Option("--json-answer", help="Have the model answer in JSON.")
    ] = False,
    self_check: Annotated[
        bool, typer.Option("--self-check", help="Have the model check each answer once.")
    ] = False,
    no_examples: Annotated[
        bool, typer.Option("--no-examples", help="Leave the worked examples out.")
    ] = False,
    workers: WorkersOption = None,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Score a judge on the benchmark of Bateni, Pratt and Whitehead.

    Answers are stored as they come. The same command goes on with a stopped run, and prints the
    report of a finished one.
    """
    from tourney.cli.games.synergy.judging import start_judging
    from tourney.cli.invocation import Invocation
    from tourney.cli.output import remark
    from tourney.games.spire.synergy.judges import find_judge
    from tourney.games.spire.synergy.pair_sets import choose_pairs
    from tourney.games.spire.synergy.prompt import DEFAULT_KEYWORD, Asking
    from tourney.games.spire.synergy.published import public_labels

    found, limits = Saves.find(saves), Limits(max_cost, max_calls)
    word = DEFAULT_KEYWORD if keyword is None else keyword.strip()
    asking = Asking(word, json_answer, self_check, not no_examples)
    chosen = find_judge(judge, found, asking, workers)
    pairs = choose_pairs(labels or public_labels(found, remark), hold_out, sample, seed)
    start_judging(Invocation(saves, workers, limits, as_json, yes=yes), chosen, pairs, seed)


@cli.command()
def resume(
    run_id: Annotated[
        int | None,
        typer.Argument(metavar="RUN", callback=_storable, help="Default: the latest unfinished."),
    ] = None,
    workers: WorkersOption = None,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Go on with a stopped run."""
    from tourney.cli.games.synergy.judging import resume_judging
    from tourney.cli.invocation import Invocation

    limits = Limits(max_cost, max_calls)
    resume_judging(Invocation(saves, workers, limits, as_json, yes=yes), run_id)


@cli.command()
def report(
    run_id: RunArgument = None, as_json: JsonOption = False, saves: SavesOption = None
) -> None:
    """Print a run's report again."""
    from tourney.cli.games.synergy.output import print_report
    from tourney.store import Store

    with Store(Saves.find(saves).database, create=False) as store:
        print_report(store, run_id, as_json)


@cli.command()
def leaderboard(as_json: JsonOption = False, saves: SavesOption = None) -> None:
    """Rank the judges, on each set of labelled pairs apart."""
    from tourney.cli.games.synergy.output import print_boards
    from tourney.store import Store

    with Store(Saves.find(saves).database, create=False) as store:
        print_boards(store, as_json)


@cli.command()
def answers(
    run_id: RunArgument = None,
    card: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the pairs with this card.")
    ] = None,
    pairs: PairsOption = None,
    everything: Annotated[bool, typer.Option("--all", help="The right answers too.")] = False,
    prompts: Annotated[bool, typer.Option("--prompts", help="Show what was sent too.")] = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Read a run's wrong answers, with the judge's reasoning."""
    from tourney.cli.games.synergy.output import print_answers
    from tourney.games.spire.synergy.cards import find_card, find_pair
    from tourney.games.spire.synergy.results import Results
    from tourney.store import Store

    wanted, named = card and find_card(card), [find_pair(each) for each in pairs or []]
    with Store(Saves.find(saves).database, create=False) as store:
        results = Results.load(store, run_id, with_text=True)
        shown = [
            answer
            for answer in (results.answers.values() if everything or named else results.wrong)
            if (not wanted or wanted in answer.pair) and (not named or answer.pair in named)
        ]
        print_answers(store, results, shown, prompts, as_json)


@cli.command(short_help="Write fine-tuning examples from chosen answers.")
def export(
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A new .jsonl file.")],
    run_id: RunArgument = None,
    pairs: PairsOption = None,
    marked: Annotated[bool, typer.Option("--marked", help="Only those marked in the app.")] = False,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only so many, evenly by class.")
    ] = None,
    seed: SampleSeedOption = 0,
    saves: SavesOption = None,
) -> None:
    """Write fine-tuning examples in chat format.

    By default they are the right answers that have every section and exact descriptions.
    """
    from tourney.cli.output import remark, say
    from tourney.games.spire.synergy.cards import find_pair
    from tourney.games.spire.synergy.prompt import Asking
    from tourney.games.spire.synergy.results import Results
    from tourney.games.spire.synergy.scoring import CLASS_NAMES
    from tourney.games.spire.synergy.tuning import choose_answers, write_examples
    from tourney.store import Store
    from tourney.util.text import counted

    named = [find_pair(each) for each in pairs or []]
    with Store(Saves.find(saves).database, create=False) as store:
        results = Results.load(store, run_id, with_text=True)
    chosen = choose_answers(results, named, marked, count, seed)
    write_examples(out, Asking(**results.run.asking or {}), chosen)
    scores = [answer.predicted for answer in chosen]
    classes = ", ".join(f"{scores.count(label):,} {name}" for label, name in CLASS_NAMES.items())
    say(f"Wrote {counted(len(chosen), 'example')} to {out}: {classes}.")
    if wrong := sum(not results.is_right(answer) for answer in chosen):
        remark(f"Warning: in {wrong:,} of them the answer is not the label.")


@cli.command()
def explain(
    first: Annotated[str, typer.Argument(metavar="FIRST", help="The card that is played first.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="The card that follows it.")],
    as_json: JsonOption = False,
    saves: SavesOption = None,  # it stores nothing, but every command takes the flag
) -> None:
    """Simulate one pair of cards, and say what it adds."""
    from players.spire.synergy.trial import measure
    from players.spire.synergy.verdict import LABEL_WORDS, WAY_WORDS, decide, read
    from rulesets.spire.cards.base import card_text, new_card
    from tourney.cli.output import print_json, print_table, say
    from tourney.games.spire.synergy.cards import find_any_card, name_of

    pair = find_any_card(first), find_any_card(second)
    readings = read(measure(*pair))
    verdict = decide(readings)
    if as_json:
        ways = {
            each.way: {
                **each.gain._asdict(),
                "worth": each.worth,
                "error": each.error,
                "fights": each.fights,
            }
            for each in readings
        }
        print_json(
            {
                "first": name_of(pair[0]),
                "second": name_of(pair[1]),
                "label": verdict.label,
                "worth": verdict.worth,
                "reason": verdict.reason,
                "ways": ways,
            }
        )
        return
    say(f"{name_of(pair[0])}, then {name_of(pair[1])}: {LABEL_WORDS[verdict.label]}")
    say(f"{verdict.reason}\n")
    for card in dict.fromkeys(pair):
        say(f"{name_of(card)}: {card_text(new_card(card))}")
    say("\nWhat the pair adds in the mean fight, and its worth in damage ± one standard error:")
    print_table(
        ["Played", ">Damage", ">HP/Block", ">Cards", ">Energy", ">Worth", ">Fights"],
        [
            [
                WAY_WORDS[each.way],
                *(f"{amount:+z.1f}" for amount in each.gain),
                f"{each.worth:+z.1f} ± {each.error:.1f}",
                str(each.fights),
            ]
            for each in readings
        ],
    )
