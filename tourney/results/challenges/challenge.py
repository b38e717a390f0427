"""A game that anyone can play again: its rules, its seed and its built-in rivals."""

from dataclasses import replace
from typing import NamedTuple

from players.entrant import Definition, Entrant
from players.kinds.builtin import builtins_of, quick_rivals
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.game import AnyRuleset, Options
from tourney.core.start import Start
from tourney.planning.experiment import Experiment, person_called
from tourney.store import Store, pools, starts, tournaments
from tourney.store.games import StoredGame


class Challenge(NamedTuple):
    ruleset: str
    options: Options  # settled
    seed: int
    rivals: tuple[str, ...]  # built-ins; at a table, those of the other seats in order
    seat: int = 0  # the person's

    @property
    def rules(self) -> AnyRuleset:
        return get_ruleset(self.ruleset)

    @property
    def start(self) -> Start:
        return Start(self.ruleset, self.options, self.seed)

    @property
    def seed_text(self) -> str:
        return self.start.seed_format.text(self.seed)

    @property
    def own_options(self) -> Options:
        """Those that are not at their defaults."""
        usual = {each.name: each.default for each in self.rules.options}
        return {name: value for name, value in self.options.items() if value != usual[name]}

    @property
    def summary(self) -> str:
        rivals = f" · against {', '.join(self.rivals)}" if self.rivals else ""
        return f"{self.rules.options_text(self.options)} · seed {self.seed_text}{rivals}"

    @property
    def entrants(self) -> list[Entrant]:
        """The rivals as they are built in."""
        return list(map(Roster(self.ruleset).entrant, self.rivals))

    def is_same_game(self, other: "Challenge") -> bool:
        """In a race, the rivals change nothing for the person."""
        return self.start == other.start if self.rules.is_race else self == other

    def for_person(self, name: str | None) -> Experiment:
        entrants = list(self.rivals)
        entrants.insert(self.seat, person_called(name))
        # A user's model may have taken the name of another package's built-in. These hide it.
        builtins = [Definition(each, {"kind": "builtin", "player": each}) for each in self.rivals]
        game = Experiment(self.ruleset, entrants, options=self.options, seeds=[self.seed])
        return replace(game, definitions=builtins, casual=True)


def challenge_of(store: Store, game: StoredGame, seat: int) -> Challenge:
    """For whoever takes that seat. A rival that is no built-in is left out, or else replaced."""
    pool = pools.get(store, game.pool_id)
    pool.require_game()
    tournaments.refuse_if_hiding_seed(store, game.tournament_id)
    if pool.is_real or pool.has_starts or starts.of_game(store, game).position is not None:
        raise InputError(f"game {game.id} did not begin from a seed alone, so it has no code")
    if not pool.has_todays_rules:
        raise InputError(f"game {game.id} was played under other rules, so it has no code")
    rivals = builtin_rivals(pool.ruleset, game, seat)
    options = pool.rules.settle_options(pool.options)
    if pool.rules.is_race:
        known = tuple(dict.fromkeys(filter(None, rivals)))
        return Challenge(pool.ruleset, options, game.seed, known)
    seated = tuple(each or quick_rivals(pool.ruleset)[0] for each in rivals)
    return Challenge(pool.ruleset, options, game.seed, seated, seat)


def builtin_rivals(ruleset: str, game: StoredGame, seat: int) -> list[str | None]:
    """For each of the other seats, the built-in that its player is today, if it is one."""
    roster = Roster(ruleset)
    names = {roster.look_up(name).fingerprint: name for name in builtins_of(ruleset)}
    return [names.get(each.fingerprint) for at, each in enumerate(game.seats) if at != seat]
