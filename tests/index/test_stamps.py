"""Only what is outdated is redone, and never inside a request."""

import shutil
import threading

import pytest
from invented import ACT_ID, act, order

from jobun.index.building import documents, rebuilding, stamps
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage.local.store import SEARCH
from jobun.resolver import pipeline


def found(shelf, word):
    return [entry.provision.key for entry in shelf.fetch([hit.id for hit in shelf.search([Term(Field.OWN, word)], 9)])]


@pytest.fixture
def redone(monkeypatch):
    """The steps that have run since."""
    steps = set()

    def noting(name, step):
        return lambda *arguments: steps.add(name) or step(*arguments)

    monkeypatch.setattr(pipeline, "resolve", noting("links", pipeline.resolve))
    monkeypatch.setattr(documents, "own_segments", noting("terms", documents.own_segments))
    return steps


@pytest.mark.parametrize(("version", "steps"), [("LINKS_VERSION", {"links"}), ("TERMS_VERSION", {"terms"})])
def test_one_stamp_redoes_one_step_and_gives_the_same_law(library, monkeypatch, redone, version, steps):
    def contents():
        return [(one.provision, one.links, one.analysis) for one in library.shelf().entries(act().info)]

    library.put(act())
    before = contents()
    assert library.reindex(outdated=True) == 0
    redone.clear()
    monkeypatch.setattr(stamps, version, 99)
    assert (library.reindex(outdated=True), redone, contents()) == (1, steps, before)


def test_loading_headings_redoes_neither_links_nor_terms(library, redone):
    library.put(act())
    redone.clear()
    library.set_headings(ACT_ID, "第3条第1項\tボーナス")
    assert not redone


def test_an_old_index_serves_until_the_new_one_is_ready(store_location, library, monkeypatch, caplog):
    with monkeypatch.context() as older:
        older.setattr(stamps, "TERMS_VERSION", 0)
        older.setattr(documents, "_terms", lambda segments: "旧式")
        library.put(act())
    may_finish, repack = threading.Event(), rebuilding.repacked
    monkeypatch.setattr(rebuilding, "repacked", lambda law: may_finish.wait(60) and repack(law))
    with Library.open(store_location) as server:
        assert found(server.shelf(), "旧式")
        assert "reindex --outdated" in caplog.text
        rebuilder = server.reindex_in_background()
        assert found(server.shelf(), "手当") == []
        may_finish.set()
        rebuilder.join()
        assert found(server.shelf(), "手当") == ["第3条第1項"]


def test_a_server_whose_index_is_lost_goes_on_answering(tmp_path, monkeypatch):
    with Library.open(tmp_path, create=True) as server, Library.open(tmp_path, create=True) as other:
        server.put(act())
        server.shelf()
        other.put(order())
        shutil.rmtree(tmp_path / SEARCH)
        may_finish, repack = threading.Event(), rebuilding.repacked
        monkeypatch.setattr(rebuilding, "repacked", lambda law: may_finish.wait(60) and repack(law))
        assert (found(server.shelf(), "手当"), found(server.shelf(), "支所")) == (["第3条第1項"], [])
        rebuilder = server.reindex_in_background()
        may_finish.set()
        rebuilder.join()
        assert found(server.shelf(), "支所") == ["第2条第1項"]
