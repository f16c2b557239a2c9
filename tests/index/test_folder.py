"""A library's folder: damaged, read by another user, or on the wrong kind of disk."""

import os
import random
import shutil
import stat
import tempfile
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest
from invented import act, order

from jobun.errors import LibraryError
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage.local import disks, index_files
from jobun.index.storage.local.store import SEARCH

TERMS = [Term(Field.OWN, "手当"), Term(Field.OWN, "支所")]


def found(library):
    shelf = library.shelf()
    return [(shelf.fetch([hit.id])[0].provision.text, round(hit.score, 3)) for hit in shelf.search(TERMS, 10)]


def fill(folder):
    with Library.open(folder, create=True) as library:
        for law in (act(), order()):
            library.put(law)
        return found(library)


def overwrite(path, change):
    """In place, with the size and the date as they were."""
    before, data = path.stat(), path.read_bytes()
    changed = change(data)
    assert changed != data and len(changed) == len(data)
    with path.open("r+b") as file:
        file.write(changed)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def flip(data):
    place = random.Random(len(data)).randrange(data.rindex(b'{"version"'))
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


@pytest.mark.parametrize(
    ("pattern", "change"),
    [
        *((f"*.{kind}", flip) for kind in ("idx", "term", "fast", "fieldnorm", "store")),
        ("*.idx", lambda data: bytes(len(data))),
        ("meta.json", lambda data: b"\xff" * len(data)),
        ("meta.json", lambda data: data.replace(b'"key"', b'"kez"')),
        (".managed.json", lambda data: bytes(len(data))),
    ],
)
def test_an_index_damaged_in_place_is_rebuilt(tmp_path, caplog, pattern, change):
    expected = fill(tmp_path)
    overwrite(min((tmp_path / SEARCH).glob(pattern)), change)
    with Library.open(tmp_path) as library:
        assert found(library) == expected != []
    assert "rebuilding" in caplog.text


def test_an_index_damaged_while_it_is_open_is_one_line_and_then_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setattr(index_files, "_WATCH_SECONDS", 0)
    expected = fill(tmp_path)
    with Library.open(tmp_path) as library:
        assert found(library) == expected
        for path in (tmp_path / SEARCH).glob("*.term"):
            overwrite(path, lambda data: b"\xff" * len(data))
            path.touch()
        with pytest.raises(LibraryError, match="search index is damaged"):
            found(library)
        library.shelf()
        library.reindex_in_background().join()
        assert found(library) == expected


@pytest.fixture
def open_folder():
    """pytest's own folders are closed to other users."""
    folder, mask = Path(tempfile.mkdtemp()), os.umask(0o022)
    folder.chmod(0o755)
    yield folder
    os.umask(mask)
    shutil.rmtree(folder)


def modes(folder):
    return {stat.S_IMODE(path.stat().st_mode) for path in (folder / SEARCH).iterdir()}


@pytest.mark.skipif(os.name == "nt", reason="needs file modes")
def test_the_index_is_as_readable_as_its_folder_even_if_an_earlier_release_wrote_it(open_folder):
    fill(open_folder)
    assert modes(open_folder) == {0o644}
    (open_folder / SEARCH / "meta.json").chmod(0o600)
    with Library.open(open_folder) as library:
        library.revisions()
    assert modes(open_folder) == {0o644}
    os.umask(0o077)
    fill(open_folder / "private")
    assert modes(open_folder / "private") == {0o600}


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can act as another user")
def test_another_user_reads_the_library(open_folder):
    expected = fill(open_folder)
    if not (child := os.fork()):
        status = 1
        try:
            os.setgid(65534)
            os.setuid(65534)
            with Library.open(open_folder) as library:
                status = int(found(library) != expected)
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize("kind", ["nfs4", "cifs", "smbfs", "fuse.sshfs"])
def test_a_network_share_is_refused_before_anything_is_written(tmp_path, monkeypatch, kind):
    share = tmp_path.resolve() / "share"
    mounts = [(share, "autofs"), (share, kind), (share / "disk", "ext4")]
    listed = [SimpleNamespace(mountpoint=str(place), fstype=fstype) for place, fstype in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    with pytest.raises(LibraryError, match=r"network share.*local disk"):
        fill(share / "laws")
    assert not share.exists()
    assert fill(share / "disk" / "laws") == fill(tmp_path / "share2")


def test_a_windows_share_is_told_by_its_name():
    assert disks._network_kind(PureWindowsPath("//server/docs/laws")) == r"\\server\docs"
    assert not disks._network_kind(PureWindowsPath("//?/C:/laws"))


def test_a_search_that_tantivy_fails_on_has_the_files_checked_again(tmp_path):
    """The damage leaves the dates alone, so nothing else would notice it."""
    expected = fill(tmp_path)
    with Library.open(tmp_path) as library:
        library.shelf()
        for path in (tmp_path / SEARCH).glob("*.idx"):
            overwrite(path, lambda data: bytes(len(data)))
        with pytest.raises(LibraryError, match="search index is damaged"):
            found(library)
        library.shelf()
        library.reindex_in_background().join()
        assert found(library) == expected
