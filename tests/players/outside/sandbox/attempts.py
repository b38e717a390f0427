"""Bots that try something, which a test runs both in a sandbox and without one."""

from textwrap import dedent, indent

from tests.support.bots import entrant, play, printed, python_bot

FIRST = "class Bot:\n    choose = lambda self, view, actions: actions[0]\n"
TRIES = """
import ctypes, mmap, os, resource, socket, subprocess, sys, tempfile, threading, time
from pathlib import Path
def attempt():
{}
class Bot:
    has_tried = False
    def choose(self, view, actions):
        if not self.has_tried:
            self.has_tried = True
            print("result:", attempt())
        return actions[0]
"""


def trying(folder, body, **keys):
    folder.mkdir(exist_ok=True)
    return entrant(python_bot(folder, TRIES.format(indent(dedent(body), "    ")), **keys))


def outcome(bot, process_cache=None):
    """What its attempt returned, or else its first fault."""
    record = play(bot, process_cache=process_cache)
    if faults := record.seats[0].faults:
        assert faults[0].kind == "crashed"
        return faults[0].message
    return printed(record).rpartition("result:")[2].strip()


def unnamed(path):
    """Python for a path, which tourney cannot find by reading the bot."""
    return f"Path({str(path)[::-1]!r}[::-1])"
