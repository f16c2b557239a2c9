"""The files of a library in a folder."""

import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from invented import ACT, ACT_ID, ORDER, act, order

from jobun.errors import LibraryError
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage.local import database, indexes, writer
from jobun.index.storage.local.store import DATABASE, SEARCH


@pytest.fixture
def folder(tmp_path):
    """A library that the first release wrote: the invented Act, its order and one heading."""
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "format-1"


def run(folder, statement):
    with closing(sqlite3.connect(folder / DATABASE)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_library_of_format_1_opens_and_takes_more(folder):
    with Library.open(folder) as library:
        shelf = library.shelf()
        (entry,) = (one for one in shelf.entries(shelf.named(ACT)[0]) if "ボーナス" in shelf.bank.heading_of(one))
        assert (entry.law.title, entry.provision.text) == (ACT, "灯台守には、政令で定める額の手当を支給する。")
        assert {link.law.title for link in shelf.backlinks(entry)} == {ORDER}
        library.put(act("2021-01-01"))
        assert [str(law.revision) for law in library.revisions()] == ["2020-01-01", "2021-01-01", "None"]
        assert "ボーナス" in library.headings(ACT_ID)


def test_an_older_format_is_migrated_whole_or_not_at_all(folder, monkeypatch):
    steps = list(database.MIGRATIONS)
    monkeypatch.setattr(database, "MIGRATIONS", [*steps, ("CREATE TABLE later (x)", "NOT SQL")])
    with pytest.raises(LibraryError):
        Library.open(folder)
    monkeypatch.setattr(database, "MIGRATIONS", [*steps, ("CREATE TABLE later (x)",)])
    with Library.open(folder) as library:
        assert len(library.shelf().laws()) == 2
    assert run(folder, "PRAGMA user_version") == [(len(steps) + 1,)]


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda folder: run(folder, "PRAGMA user_version = 99"), "has format 99.*upgrade Jobun"),
        (lambda folder: run(folder, "PRAGMA application_id = 1"), "not a Jobun library"),
        (lambda folder: (folder / DATABASE).write_bytes(b"garbage" * 999), "is damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_and_left_alone(folder, harm, message):
    harm(folder)
    before = (folder / DATABASE).read_bytes()
    with pytest.raises(LibraryError, match=message):
        Library.open(folder, create=True).put(order())
    assert (folder / DATABASE).read_bytes() == before


def test_a_damaged_law_is_reported_and_can_be_replaced(folder):
    with Library.open(folder) as library:
        library.put(order())
        run(folder, "UPDATE part SET body = x'00'")
        with pytest.raises(LibraryError, match="damaged"):
            list(library.names().entries(order().info))
        with pytest.raises(LibraryError, match=f"{ACT}.*damaged"):
            library.reindex()
        library.remove(*library.revisions())
        library.put(order())
        assert len(library.shelf().entries(order().info)) == 3


def test_a_file_is_no_library(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LibraryError, match="is a file"):
        Library.open(tmp_path / "file", create=True)


def test_replaced_text_is_cleared_away_after_a_while(folder, monkeypatch):
    with Library.open(folder) as library:
        old = library.shelf()
        monkeypatch.setattr(writer, "GRACE_SECONDS", -1)
        library.remove(*library.revisions())
        assert [run(folder, f"SELECT * FROM {table}") for table in ("volume", "part", "outlink", "headings")] == [
            []
        ] * 4
        with pytest.raises(LibraryError, match="ask again"):
            list(old.entries(old.laws()[0]))


def test_a_server_notices_a_library_built_anew(folder):
    with Library.open(folder) as server:
        assert len(server.shelf().laws()) == 2
        shutil.rmtree(folder)
        with Library.open(folder, create=True) as library:
            library.put(order())
        assert [law.title for law in server.shelf().laws()] == [ORDER]


def test_a_read_only_library_is_read_without_writing(folder, monkeypatch):
    with Library.open(folder) as library:
        library.shelf()
    for path in (folder / SEARCH).glob("*.lock"):
        path.unlink()
    before = sorted(folder.rglob("*"))
    monkeypatch.setattr(indexes.os, "access", lambda path, mode: False)  # root may write anywhere
    with Library.open(folder) as library:
        shelf = library.shelf()
        assert shelf.fetch([shelf.search([Term(Field.OWN, "支所")], 1)[0].id])[0].law.title == ORDER
        assert sorted(folder.rglob("*")) == before
        with monkeypatch.context() as owner, Library.open(folder) as other:
            owner.setattr(indexes.os, "access", lambda path, mode: True)
            other.remove(shelf.named(ORDER)[0])
        assert [law.title for law in library.shelf().laws()] == [ACT]
