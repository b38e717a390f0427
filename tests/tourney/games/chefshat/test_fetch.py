"""Fetching the published agents, with stand-in files and a server on loopback."""

import socket
from hashlib import sha256
from pathlib import Path

import pytest

from rulesets.errors import InputError
from tests.support.file_server import serve
from tests.support.keras_files import write_keras
from tests.support.timeouts import shorten_timeout
from tourney.games.chefshat import fetch
from tourney.games.chefshat.fetch import fetch_published
from tourney.planning.player_files import add_player, saved_roster
from tourney.util import downloads
from tourney.util.errors import TourneyError
from tourney.util.saves import Saves

NAMES = ["dql", "ppo", "ppo-vs-random", "ppo-vs-self"]
LAST_FILE = "ppo_actor_vsSelf.hd5"


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    """A folder of tiny files, whose digests stand in for the published ones."""
    folder = tmp_path / "source"
    folder.mkdir()
    agents = []
    for index, agent in enumerate(fetch.PUBLISHED):
        content = write_keras(folder / agent.file, {index: 1}).read_bytes()
        agents.append(agent._replace(sha256=sha256(content).hexdigest()))
    monkeypatch.setattr(fetch, "PUBLISHED", tuple(agents))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return folder


@pytest.fixture
def server(source):
    with serve(source) as serving:
        yield serving


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def check_fails(error, cause, saves, **origin):
    with pytest.raises(error) as raised:
        fetch_published(saves, **origin)
    (line,) = str(raised.value).splitlines()
    assert cause in line
    assert not saves.folder.exists()


def test_downloads_are_registered_and_a_second_run_changes_nothing(saves, server, source):
    assert fetch_published(saves, base_url=server.url) == NAMES
    assert contents(saves.checkpoints) == contents(source)
    registered = saves.players_file.read_bytes()
    assert fetch_published(saves, base_url=server.url) == NAMES
    assert (len(server.requested), saves.players_file.read_bytes()) == (4, registered)


def test_copies_still_play_after_the_saves_folder_has_moved(saves, source, tmp_path):
    assert fetch_published(saves, folder=source) == NAMES
    roster = saved_roster(Saves(saves.folder.rename(tmp_path / "moved")), "chefshat")
    assert len({roster.entrant(name).fingerprint for name in NAMES}) == 4


def test_a_users_own_player_keeps_its_name(saves, source):
    own = '# mine\n[players.PPO]\nkind = "builtin"\nplayer = "random"\n'
    saves.folder.mkdir()
    saves.players_file.write_text(own)
    lines = []
    names = fetch_published(saves, folder=source, report=lines.append)
    assert names == ["dql", "ppo-vs-random", "ppo-vs-self"]
    assert saves.players_file.read_text().startswith(own)
    assert any("'ppo' is unchanged" in line for line in lines)


def test_a_damaged_copy_is_replaced_and_kept(saves, source):
    fetch_published(saves, folder=source)
    (saves.checkpoints / LAST_FILE).write_bytes(b"damaged")
    assert fetch_published(saves, folder=source) == NAMES
    assert sorted(contents(saves.checkpoints).values()) == sorted(
        [b"damaged", *contents(source).values()]
    )
    assert contents(source).items() < contents(saves.checkpoints).items()


def test_other_weights_that_a_users_player_needs_are_not_replaced(saves, source):
    saves.checkpoints.mkdir(parents=True)
    tuned = write_keras(saves.checkpoints / LAST_FILE, {9: 9}).read_bytes()
    add_player(saves, "tuned", {"kind": "checkpoint", "path": f"checkpoints/{LAST_FILE}"})
    with pytest.raises(InputError, match="your player 'tuned' uses it"):
        fetch_published(saves, folder=source)
    assert contents(saves.checkpoints) == {LAST_FILE: tuned}


def test_a_missing_folder(saves, tmp_path):
    check_fails(InputError, "there is no folder", saves, folder=tmp_path / "nowhere")


def test_a_missing_file(saves, source, server):
    (source / LAST_FILE).unlink()
    check_fails(InputError, f"{LAST_FILE}: No such file", saves, folder=source)
    check_fails(TourneyError, f"{LAST_FILE}: HTTP status 404", saves, base_url=server.url)


def test_a_wrong_file(saves, source, server):
    write_keras(source / LAST_FILE, {9: 9})
    check_fails(InputError, "SHA-256 differs", saves, folder=source)
    check_fails(TourneyError, "SHA-256 differs", saves, base_url=server.url)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"", "cut short"),
        (b"nonsense\r\n", "broken"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\nhalf", "SHA-256 differs"),
        (b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nff\r\nhalf", "cut short"),
    ],
)
def test_a_broken_reply(saves, server, reply, cause):
    server.raw_reply = reply
    check_fails(TourneyError, cause, saves, base_url=server.url)


@pytest.mark.parametrize("listens", [False, True])
def test_a_server_that_refuses_or_never_answers(saves, monkeypatch, listens):
    shorten_timeout(monkeypatch, downloads, "urlopen", 0.05)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        check_fails(TourneyError, f"cannot download {url}", saves, base_url=url)


def test_a_full_disk_leaves_no_half_file(saves, source, monkeypatch):
    def write_half(file, content):
        file.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(TourneyError, match="No space left"):
        fetch_published(saves, folder=source)
    assert contents(saves.checkpoints) == {}
