"""Storing, replacing and removing laws, on every back end."""

import os
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from invented import ACT, ACT_ID, ORDER, act, order

from jobun.errors import InputError, LibraryError, NotFoundError
from jobun.index import library as library_module
from jobun.index.building import editing
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage.cache import BoundedCache
from jobun.statute.sample import sample_laws

CHANGED = {"3": ["灯台守には、宿舎を貸す。"]}


def found(shelf, word, field=Field.OWN):
    return [entry.provision.key for entry in shelf.fetch([hit.id for hit in shelf.search([Term(field, word)], 10)])]


def test_a_missing_library_is_named_and_not_made_by_opening_it(store_location):
    with Library.open(store_location, create=True) as library:
        shelf = library.shelf()
        assert (shelf.laws(), shelf.size, found(shelf, "手当"), shelf.frequency(Field.OWN, "手当")) == ((), 0, [], 0)
    with pytest.raises(LibraryError, match="no library at"):
        Library.open(store_location)


def test_the_environment_names_the_library(store_location, library, monkeypatch):
    library.put(act())
    monkeypatch.setenv("JOBUN_LIBRARY", store_location)
    with Library.open() as opened:
        assert [law.title for law in opened.revisions()] == [ACT]


def test_a_law_comes_back_as_it_went_in(library):
    for law in sample_laws():
        library.put(law)
        shelf = library.shelf()
        entries = shelf.entries(law.info)
        assert tuple(entry.provision for entry in entries) == law.provisions
        assert [entry.id - entries[0].id for entry in entries] == list(range(len(entries)))
        assert (shelf.divisions(law.info), shelf.supplements(law.info)) == (law.divisions, law.supplements)


def test_an_unchanged_law_changes_nothing(library):
    assert library.put(act())
    shelf = library.shelf()
    assert not library.put(act())
    assert library.shelf() is shelf


def test_a_reader_finishes_on_the_old_text_and_then_gets_the_new(store_location, library):
    library.put(act())
    library.put(order())
    with Library.open(store_location) as server:
        old = server.shelf()
        with library.editing() as editor:
            editor.put(editing.packed(act(changes=CHANGED)))
            assert server.shelf() is old
        new = server.shelf()
        assert (found(old, "手当"), found(old, "宿舎")) == (["第3条第1項"], [])
        assert (found(new, "手当"), found(new, "宿舎")) == ([], ["第3条第1項"])
        ids = [[{entry.id for entry in shelf.entries(law)} for law in shelf.laws()] for shelf in (old, new)]
        assert not ids[0][0] & ids[1][0], "new text gets new ids"
        assert ids[0][1] == ids[1][1], "the other law is not touched"


def test_the_shelf_turns_over_at_midnight(library, monkeypatch):
    library.put(act("2020-01-01"))
    library.put(act("2020-01-02", CHANGED))
    for day in (date(2020, 1, 1), date(2020, 1, 2)):
        monkeypatch.setattr(library_module, "today", lambda day=day: day)
        assert library.shelf().laws()[0].revision == day


def test_removing_a_revision_brings_back_the_one_before(library):
    first, second = act("2020-01-01"), act("2021-01-01", CHANGED)
    library.put(first)
    library.put(second)
    library.remove(second.info)
    assert (found(library.shelf(), "手当"), found(library.shelf(), "宿舎")) == (["第3条第1項"], [])
    with pytest.raises(NotFoundError):
        library.remove(first.info, second.info)
    assert library.revisions() == [first.info]


def test_the_sample_gives_way_to_real_law_and_never_joins_it(library):
    library.put(sample_laws()[0])
    library.put(act())
    with pytest.raises(LibraryError, match="holds real laws"):
        library.put(sample_laws()[0])
    assert [law.title for law in library.revisions()] == [ACT]


def headed(shelf):
    return {one.provision.key: found for one in shelf.entries(act().info) if (found := shelf.bank.questions_of(one))}


def test_headings_outlast_new_text_and_reindexing(library):
    library.put(act())
    text = "第3条第1項\tボーナスはいくら\n"
    library.set_headings(ACT_ID, text)
    library.put(act(changes={"1": ["この法律は、灯台について定める。"]}))
    library.reindex()
    assert headed(library.shelf()) == {"第3条第1項": ("ボーナスはいくら",)}
    with pytest.raises(InputError, match="line 1"):
        library.set_headings(ACT_ID, "見出しだけ")
    assert library.headings(ACT_ID) == text
    library.set_headings(ACT_ID, "")
    assert headed(library.shelf()) == {}


def test_a_second_writer_is_refused_and_the_first_goes_on(store_location, library, monkeypatch):
    monkeypatch.setattr(library_module, "WRITER_WAIT_SECONDS", 0.1)
    with library.editing() as editor, Library.open(store_location, create=True) as second:
        editor.put(editing.packed(act()))
        with pytest.raises(LibraryError, match="another process is writing"):
            second.put(order())
    library.put(order())
    assert [law.title for law in library.revisions()] == [ACT, ORDER]


def test_threads_read_whole_texts_while_the_library_changes(library):
    library.put(act())

    def write():
        for count in range(6):
            library.put(act(changes=None if count % 2 else CHANGED))

    def read():
        seen = set()
        while not seen or not writing.done():
            shelf = library.shelf()
            seen.add((len(found(shelf, "手当")), len(found(shelf, "宿舎"))))
        return seen

    with ThreadPoolExecutor(3) as pool:
        writing = pool.submit(write)
        readers = [pool.submit(read) for _ in range(2)]
    writing.result()
    assert all(reader.result() <= {(1, 0), (0, 1)} for reader in readers)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_shelf_survives_a_fork(library):
    library.put(act())
    shelf = library.shelf()
    assert found(shelf, "手当")
    if not (child := os.fork()):
        status = 1
        try:
            library.put(order())
            status = int(found(shelf, "雨具") != ["第8条第1項"])
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
    assert found(library.shelf(), "支所") == ["第2条第1項"]


def test_the_cache_drops_what_was_used_least_recently():
    cache = BoundedCache(10)
    cache.put("a", 1, 4)
    cache.put("b", 2, 4)
    cache.get("a")
    cache.put("c", 3, 4)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]
