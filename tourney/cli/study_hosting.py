"""Play any study's tournaments one after another under a progress bar, and print its findings."""

from dataclasses import replace
from functools import reduce

from tourney.cli.blocks import print_blocks
from tourney.cli.following import following
from tourney.cli.invocation import Invocation
from tourney.cli.output import print_json, remark
from tourney.costs.estimate import Estimate, check_ready, estimate
from tourney.costs.spending import Spend
from tourney.runner import Runner
from tourney.schedule import Plan
from tourney.store import Store, calls
from tourney.studies import enrolment
from tourney.studies.enrolment import Part
from tourney.studies.study import Study
from tourney.text import counted
from tourney.updates import Progress, Update


class StudyHosting(Invocation):
    def reproduce(self, study: Study, arguments: list[str], seed: int | None) -> None:
        """`arguments` follow `tourney reproduce`: the study's name, and what decides its parts."""
        plans = enrolment.make_plans(study, self.saves, seed)
        with Store(self.saves.database, create=False) as store:
            left_seed = enrolment.unfinished_seed(store, plans) if seed is None else None
            if left_seed is not None:
                plans = {title: replace(plan, seed=left_seed) for title, plan in plans.items()}
                remark("Going on with an unfinished run. To start anew, give a --seed.")
            seed = next(iter(plans.values())).seed
            self._announce(list(plans.values()), enrolment.games_done(store, plans))
        with Store(self.saves.database) as store:
            parts = enrolment.enrol(store, plans)
            try:
                self._play(store, parts)
            except BaseException:
                self.remark_on_stop("reproduce", *arguments, "--seed", str(seed))
                raise
            ids = {part.title: part.tournament.id for part in parts}
            findings = study.findings(store, ids)
            spend = reduce(Spend.plus, [calls.spend(store, each) for each in ids.values()])
        if self.as_json:
            head = {"study": arguments[0], "seed": seed, "tournaments": list(ids.values())}
            print_json(head | spend.to_json() | findings.document)
        else:
            noun = "tournament" if len(ids) == 1 else "tournaments"
            stored = f"Seed {seed} · {noun} {', '.join(map(str, ids.values()))}"
            print_blocks([*findings.blocks, "", stored, *([str(spend)] if spend.calls else [])])

    def _announce(self, plans: list[Plan], done: list[int]) -> None:
        """Before anything is stored, so that a missing key or price leaves nothing behind."""
        estimates = []
        for plan, games in zip(plans, done, strict=True):
            if games < plan.total_games:
                own = estimate(plan, games)
                check_ready(replace(plan, limits=self.limits), own)
                estimates += own
        remark(str(_total(estimates)) if estimates else "Estimate: no model calls.")
        left = counted(sum(plan.total_games for plan in plans) - sum(done), "game")
        remark(f"{counted(len(plans), 'tournament')}: {left} to play, on seed {plans[0].seed}.")

    def _play(self, store: Store, parts: list[Part]) -> None:
        done = {part.title: part.tournament.done for part in parts}
        total = sum(part.tournament.total for part in parts)
        with following(sum(done.values()), total) as follow:

            def listen(update: Update) -> None:
                if isinstance(update, Progress):
                    done[part.title] = update.done
                    update = replace(update, done=sum(done.values()), total=total)
                follow(update)

            for part in parts:
                if not part.tournament.finished:
                    Runner(
                        store,
                        part.tournament.id,
                        replace(part.plan, limits=self.limits),
                        workers=self.workers,
                        listener=listen,
                        shares_limits_with=[each.tournament.id for each in parts if each != part],
                    ).run()


def _total(estimates: list[Estimate]) -> Estimate:
    def total(costs: list[float | None]) -> float | None:
        return None if None in costs else sum(filter(None, costs))

    return Estimate(
        "the study",
        sum(each.calls for each in estimates),
        sum(each.prompt_tokens for each in estimates),
        sum(each.most_reply_tokens for each in estimates),
        total([each.least_cost for each in estimates]),
        total([each.most_cost for each in estimates]),
        of_runs=any(each.of_runs for each in estimates),
    )
