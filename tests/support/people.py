"""Play a stored tournament as the person in it."""

from tourney.core.updates import Question
from tourney.planning.resuming import restore_plan
from tourney.running.runner import Runner
from tourney.store import tournaments

FIRST_CASUAL = tournaments.CASUAL_IDS_ABOVE + 1


def first_choice(question):
    question.answer(question.actions[0])


def play(store, tournament, answers=10_000, respond=first_choice):
    """Answer so many questions and then leave. Return the updates."""
    updates = []

    def listen(update):
        updates.append(update)
        if isinstance(update, Question):
            if sum(isinstance(each, Question) for each in updates) > answers:
                runner.stop()
            else:
                respond(update)

    plan = restore_plan(tournaments.get(store, tournament))
    runner = Runner(store, tournament, plan, workers=1, listener=listen)
    runner.run()
    return updates


def questions(updates):
    return [update.view for update in updates if isinstance(update, Question)]
