"""What every command has in common."""

from tests.host.hosting import command


def paths(group, path=()):
    yield path
    for name, each in getattr(group, "commands", {}).items():
        yield from paths(each, (*path, name))


def test_a_file_named_like_a_ruleset_does_not_hide_it(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spire").write_text("a program of the user's")
    assert "there are no entrants" in command(capsys, "run", "spire").err
