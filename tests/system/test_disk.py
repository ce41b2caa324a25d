"""Files on shares, behind symbolic links, and in the hands of other programs."""

import errno
import os
import socket
import sys
import tempfile

import pytest

from lanplay import system
from lanplay.store import files
from lanplay.store.home import Home
from lanplay.store.identity import load_identity
from lanplay.store.journal import Journal, journals
from lanplay.system import disk
from lanplay.text import Problem
from tests.system import odd_laptop

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock or fdatasync")


def fail_with(number):
    def fail(*_arguments):
        raise OSError(number, os.strerror(number))

    return fail


def a_journal():
    journal = Journal.create(Home.find())
    journal.append([b"a move"], durable=True)
    return journal


@pytest.fixture(params=["ENOLCK", "EOPNOTSUPP", "ENOSYS"])
def share(request, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    odd_laptop.refuse_locks(monkeypatch.setattr, getattr(errno, request.param))


@unix_only
def test_without_locks_a_seat_still_has_one_holder(share):
    load_identity(Home.find())
    journal = a_journal()
    assert [file.in_use for file in journals(Home.find())] == [True]
    with pytest.raises(Problem, match="Another Lanplay process is playing this seat"):
        Journal.reopen(journal.path)
    journal.close()
    assert [file.in_use for file in journals(Home.find())] == [False]
    journal, entries = Journal.reopen(journal.path)
    journal.finish(kept=True)
    assert entries == [b"a move"] and not any(Home.find().journals.iterdir())


@unix_only
def test_without_locks_another_computer_is_kept_out_and_told_the_way_in(share, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "attic")
    journal = a_journal()
    [note] = Home.find().journals.glob("*.held")
    left_by_a_crash = note.read_bytes()
    journal.close()
    note.write_bytes(left_by_a_crash)
    monkeypatch.setattr(socket, "gethostname", lambda: "cellar")
    assert len(journals(Home.find())) == 1
    with pytest.raises(Problem, match=f"Lanplay on attic took .* delete {note}"):
        Journal.reopen(journal.path)
    note.unlink()
    Journal.reopen(journal.path)[0].close()


@unix_only
def test_a_game_on_a_share_without_locks_is_played_killed_and_resumed(peers, tmp_path):
    how = {"program": odd_laptop.command(odd_laptop.refuse_locks), "env": {"TMPDIR": str(tmp_path)}}
    first = peers.start("solo", "chouffe", interface=None, **how)
    first.wait("ask")
    assert list(first.home.glob("journals/*.held"))
    assert "Another Lanplay process" in peers.resume(first, **how).failure()
    first.kill()
    peers.resume(first, "--auto", "plain", **how).end()


@unix_only
def test_a_listing_works_on_nfs_which_locks_only_what_is_open_for_writing(monkeypatch):
    import fcntl

    def on_nfs(descriptor, how, flock=fcntl.flock):
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, "not open for writing")
        flock(descriptor, how)

    monkeypatch.setattr(fcntl, "flock", on_nfs)
    journal = a_journal()
    assert [file.in_use for file in journals(Home.find())] == [True]
    journal.close()


def test_a_volume_that_cannot_sync_is_used_but_one_that_fails_to_is_not(monkeypatch):
    monkeypatch.setattr(sys, "platform", "freebsd" if os.name == "posix" else sys.platform)
    monkeypatch.setattr(os, "fsync", fail_with(errno.EINVAL))
    journal = a_journal()
    monkeypatch.setattr(os, "fsync", fail_with(errno.EIO))
    with pytest.raises(Problem, match="cannot write"):
        journal.append([b"another"], durable=True)
    journal.close()


@pytest.mark.skipif(sys.platform == "win32", reason="links take a privilege on Windows")
@pytest.mark.parametrize("exists", [True, False])
def test_a_file_is_written_through_a_symbolic_link(tmp_path, exists):
    (tmp_path / "dotfiles").mkdir()
    link, target = tmp_path / "settings.toml", tmp_path / "dotfiles" / "lanplay.toml"
    link.symlink_to("dotfiles/lanplay.toml")
    if exists:
        target.write_bytes(b"old")
    files.write_whole(link, b"new")
    assert link.is_symlink() and target.read_bytes() == b"new"


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    """On Windows the reader really is in the way. Elsewhere nothing is, and nothing waits."""
    path = tmp_path / "file"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr(disk.time, "sleep", lambda _seconds: reader.close())
        files.write_whole(path, b"new")
        assert reader.closed == (sys.platform == "win32")
    assert path.read_bytes() == b"new"


def test_windows_is_tried_again_for_a_while_and_no_longer(monkeypatch):
    outcomes = [fail_with(errno.EACCES), fail_with(errno.EACCES), lambda: "done"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert system.when_free(lambda: outcomes.pop(0)()) == "done"
        patch.setattr(disk, "BUSY_WAIT_S", 0.02)
        with pytest.raises(PermissionError):
            system.when_free(fail_with(errno.EACCES))
