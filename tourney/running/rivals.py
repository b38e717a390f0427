"""The other runs of a person's race, as far as they have been played."""

from collections.abc import Sequence

from tourney.core.schedule import Fixture
from tourney.core.start import Start, open_game
from tourney.core.updates import LegId
from tourney.results.challenges.attempts import friends_at
from tourney.results.challenges.challenge import Challenge
from tourney.results.replay.frames import Frame, read_frames
from tourney.results.replay.recording import frames_of
from tourney.running.status_files import StatusFiles
from tourney.store import Store, games, locks


class Rival:
    """Its frames run ahead of the person, so whoever shows them must hold the rest back."""

    def __init__(self, name: str, frames: Sequence[Frame] = ()) -> None:
        self.name = name
        self.frames = frames

    def catch_up(self) -> bool:
        """Whether there are new frames. It never waits for the rival's next move."""
        return False


class _PlayingRival(Rival):
    """The engine repeats the moves in its status file, and no player is asked again."""

    def __init__(self, name: str, start: Start, store: Store, leg: LegId) -> None:
        super().__init__(name)
        self._start = start
        self._store = store
        self._leg = leg
        self._actions: Sequence[str] = start.actions

    def catch_up(self) -> bool:
        store, (tournament, number, leg) = self._store, self._leg
        if (finished := games.id_of(store, tournament, number)) is not None:
            self.frames = frames_of(store, games.get(store, finished), leg)
            return True
        status = StatusFiles(locks.status_folder(store, tournament)).read(self._leg)
        if status is None or len(status.actions) <= len(self._actions):
            return False
        self._actions = status.actions
        game = open_game(self._start, status.actions[len(self._start.actions) :])
        self.frames = read_frames(self._start.ruleset, game.log())
        return True


def rivals_in(store: Store, own: LegId, fixture: Fixture) -> list[Rival]:
    """People's stored runs first. Those who share the keyboard are left out."""
    start = fixture.legs[own.leg].start
    stored = [] if fixture.against is None else [games.get(store, fixture.against)]
    if fixture.start is None and start.position is None:
        friends = friends_at(store, Challenge(start.ruleset, start.options, start.seed, ()))
        stored += [each.game for each in friends]
    found = [Rival(game.seats[0].name, frames_of(store, game, 0)) for game in stored]
    for index, (_, (entrant,)) in enumerate(fixture.legs):
        if not entrant.is_person:
            found.append(_PlayingRival(entrant.name, start, store, own._replace(leg=index)))
    return found
