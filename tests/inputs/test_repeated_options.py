"""An option that takes one value never silently loses one."""

import pytest
import typer
from typer.core import TyperGroup, TyperOption

from tests.support.commands import command
from tourney.cli.commands import cli


def single_valued(each, path=()):
    for option in each.params:
        if isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
            yield path, option.opts
    if isinstance(each, TyperGroup):
        for name, inner in each.commands.items():
            yield from single_valued(inner, (*path, name))


@pytest.mark.extended
def test_every_option_of_every_command_refuses_a_second_value(capsys, saves):
    options = list(single_valued(typer.main.get_command(cli)))
    assert (("leaderboard",), ["--tournament"]) in options
    for path, flags in options:
        refused = command(capsys, *path, flags[0], "1", f"{flags[-1]}=2")
        assert refused.status == 2
        assert f"{flags[-1]} takes one value, but is given twice: '1' and '2'" in refused.err
    assert not saves.folder.exists()


@pytest.mark.parametrize(
    "line",
    [
        "leaderboard --tournament 1 --tournament 2",
        "games -prandom --player champion",
        "--saves one tournaments --saves two",
        "players --saves one remove mine --saves two",
    ],
)
def test_two_values_are_refused(capsys, line):
    refused = command(capsys, *line.split())
    assert (refused.status, refused.out) == (2, "")
    assert "given twice" in refused.err


def test_the_same_value_or_switch_may_be_repeated(capsys, saves):
    folder = ["--saves", saves.folder]
    assert command(capsys, *folder, "tournaments", *folder, "--json", "--json").json == []


def test_a_value_that_looks_like_an_option_is_a_value(capsys):
    refused = command(capsys, "games", "--result", "--player", "--player", "random")
    assert "unknown result '--player'" in refused.err
