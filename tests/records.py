"""Print a digest of some seeded records, a line each. Every build must print the same lines."""

from hashlib import sha256

from players.entrant import Definition
from players.roster import Roster
from rulesets import get_ruleset
from tourney.record import unpack_log
from tourney.referee import Referee
from tourney.schedule import Leg

QUICK = Definition("quick", {"kind": "builtin", "player": "search", "nodes": 300})
TABLE = ["random", "larger-value", "quick", "most-lowest"]
CASES = [
    ("chefshat", {"variant": "rulebook"}, TABLE, 10),
    ("chefshat", {"variant": "gym"}, TABLE, 10),
    ("spire", {}, ["random"], 50),
    ("spire", {"acts": 4}, ["baseline"], 15),
    ("spire", {"ascension": 20}, ["baseline"], 15),
]

if __name__ == "__main__":
    for ruleset, options, names, seeds in CASES:
        settled = get_ruleset(ruleset).settle_options(options)
        entrants = tuple(map(Roster(ruleset, [QUICK]).entrant, names))
        for seed in range(seeds):
            record = Referee(Leg(ruleset, settled, seed, entrants)).play()
            whole = (record.actions, unpack_log(record.log), [seat.result for seat in record.seats])
            print(ruleset, options, names, seed, sha256(repr(whole).encode()).hexdigest())
