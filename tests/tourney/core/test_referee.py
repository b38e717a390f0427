import pytest

from players.base import FaultError, Player, Resignation
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.chefshat.moves import DEAL
from rulesets.game import Action, SeatResult
from rulesets.simple import SimpleGame
from tourney.core import referee
from tourney.core.record import ranks
from tourney.core.referee import Referee
from tourney.core.schedule import Leg
from tourney.core.start import Start


def play(monkeypatch, first, seed=3):
    """A game with this player in seat 0."""
    made = iter([first])
    make = referee.make_player
    monkeypatch.setattr(referee, "make_player", lambda *asked: next(made, None) or make(*asked))
    options = get_ruleset("chefshat").settle_options({"matches": 2})
    entrants = (Roster("chefshat").entrant("random"),) * 4
    return Referee(Leg(Start("chefshat", options, seed), entrants)).play()


class Scripted(Player):
    def __init__(self, answer):
        self.answer = answer
        self.asked, self.events, self.draws = [], [], []

    def choose(self, view, actions):
        self.asked.append(actions)
        self.draws.append(self.seat.rng.next64())
        return self.answer(self, actions)

    def observe(self, event):
        self.events.append(event)

    def finish(self, view):
        self.last_view = view


def raising(error):
    def answer(player, actions):
        raise error

    return answer


def test_a_player_hears_every_public_event_and_is_asked_only_real_questions(monkeypatch):
    player = Scripted(lambda _, actions: actions[0])
    record = play(monkeypatch, player)
    assert min(map(len, player.asked)) > 1
    assert record.seats[0].decisions == len(player.asked)
    assert [event.kind for event in player.events].count("deal") == 2
    assert tuple(player.events[-len(player.last_view.history) :]) == player.last_view.history


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (lambda *_: DEAL, "illegal"),
        (lambda *_: "pass", "unreadable"),
        (raising(FaultError("late", "too slow")), "late"),
    ],
)
def test_a_bad_answer_is_counted_and_replaced_the_same_way_each_time(monkeypatch, answer, kind):
    record = play(monkeypatch, Scripted(answer))
    seat = record.seats[0]
    assert [(fault.kind, fault.replaced) for fault in seat.faults] == [
        (kind, True)
    ] * seat.decisions
    assert seat.decisions > 5
    assert record.actions == play(monkeypatch, Scripted(lambda *_: None)).actions


def test_a_decisions_luck_does_not_depend_on_how_much_earlier_ones_drew(monkeypatch):
    def greedy(player, actions):
        player.seat.rng.shuffle(list(range(50)))
        return actions[0]

    one, other = Scripted(greedy), Scripted(lambda _, actions: actions[0])
    play(monkeypatch, one)
    play(monkeypatch, other)
    assert one.draws == other.draws
    assert len(set(one.draws)) == len(one.draws)


def test_whoever_resigns_is_not_asked_again_and_comes_last(monkeypatch):
    player = Scripted(raising(Resignation()))
    record = play(monkeypatch, player)
    assert len(player.asked) == 1
    assert ranks([seat.result for seat in record.seats])[0] == 4


class ThreeTurns(SimpleGame):
    seat = property(lambda game: game.turns % 2, lambda game, seat: None)
    over = property(lambda game: game.turns == 3, lambda game, over: None)
    turns = 0

    def legal_actions(self):
        return [Action(f"seat {self.seat} goes {way}") for way in ("left", "right")]

    def play(self, action):
        assert not self.over
        self.turns += 1
        return []

    def give_up(self):
        return []

    def view(self, seat):
        return seat

    def results(self):
        return (SeatResult(0, (0,), ()),) * 2


def test_a_game_may_work_out_its_seat_and_its_end_even_for_a_compiled_referee(monkeypatch):
    monkeypatch.setattr(referee, "make_player", lambda *_: Scripted(lambda _, actions: actions[0]))
    leg = Leg(Start("chefshat", {}, 1), (Roster("chefshat").entrant("random"),) * 2)
    record = Referee(leg, game=ThreeTurns(seats=2)).play()
    assert [seat.decisions for seat in record.seats] == [2, 1]
