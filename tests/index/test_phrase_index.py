"""Whatever becomes of the phrase index, search gives the same hits."""

import shutil

import httpx
import pytest
from index.test_folder import flip, overwrite
from invented import ACT, ORDER, act, order

import jobun
from jobun.index.browsing.search import every_hit
from jobun.index.library import Library
from jobun.index.storage.local import index_files, indexes, phrases
from jobun.index.storage.local.store import DATABASE, PHRASES

BOTH = [(ACT, "第3条第1項"), (ORDER, "第1条第1項")]
NEW_ACT = act(changes={"3": ["灯台守には、宿舎を貸す。"]})


def found(shelf, phrase="政令で定める額"):
    return [(hit.law.title, hit.provision) for hit in every_hit(shelf, phrase)]


def lacking(location):
    with Library.open(location) as library, library.editing() as editor:
        return len(editor.before.snapshot.phrases.lacking())


def fill(location):
    with Library.open(location, create=True) as library:
        for law in (act(), order()):
            library.put(law)


@pytest.mark.parametrize("pattern", ["*.idx", "*.pos", "*.term", "*.fast", "meta.json"])
def test_a_damaged_index_is_not_believed_and_is_mended(tmp_path, caplog, pattern):
    fill(tmp_path)
    overwrite(min((tmp_path / PHRASES).glob(pattern)), flip if "*" in pattern else lambda data: bytes(len(data)))
    with Library.open(tmp_path) as library:
        assert found(library.shelf()) == BOTH
    assert "phrase index lacks 2" in caplog.text
    assert lacking(tmp_path) == 0


def test_an_index_damaged_while_it_is_open_is_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(index_files, "_WATCH_SECONDS", 0)
    fill(tmp_path)
    with Library.open(tmp_path) as library:
        assert found(library.shelf()) == BOTH
        for path in (tmp_path / PHRASES).glob("*.pos"):
            overwrite(path, lambda data: bytes(len(data)))
            path.touch()
        assert found(library.shelf()) == BOTH
    assert lacking(tmp_path) == 0


@pytest.mark.parametrize("loss", ["index", "one provision"])
def test_a_cluster_that_loses_phrases_under_a_reader_is_not_believed(cluster_location, loss):
    fill(cluster_location)
    with Library.open(cluster_location) as library, httpx.Client(trust_env=False, timeout=120) as http:
        shelf = library.shelf()
        assert found(shelf) == BOTH
        entry = next(every_hit(shelf, "手当")).entry
        path = ".phrases.1" if loss == "index" else f".phrases/_doc/{entry}?refresh=true"
        http.delete(cluster_location + path).raise_for_status()
        assert found(shelf) == BOTH
    with Library.open(cluster_location) as library:
        assert library.index_phrases() == (2 if loss == "index" else 0)
    assert lacking(cluster_location) == 0


def test_a_number_that_was_given_out_twice_does_not_bring_back_the_other_text(tmp_path):
    """As after a killed writer, or a restored database, and then a write by a release without phrase search."""
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    for folder, law in ((ours, act()), (theirs, NEW_ACT)):
        with Library.open(folder, create=True) as library:
            library.put(law)
    shutil.rmtree(ours / PHRASES)
    shutil.copytree(theirs / PHRASES, ours / PHRASES)
    for _ in ("by reading the text", "by the mended index"):
        with Library.open(ours) as library:
            assert (found(library.shelf(), "宿舎"), found(library.shelf(), "手当")) == ([], BOTH[:1])
        assert lacking(ours) == 0


def test_a_reader_keeps_the_text_of_its_own_commit(store_location):
    fill(store_location)
    with Library.open(store_location) as reader, Library.open(store_location) as writer:
        before = reader.shelf()
        writer.put(NEW_ACT)
        assert (found(before), found(before, "宿舎")) == (BOTH, [])
        assert (found(reader.shelf()), found(reader.shelf(), "宿舎")) == (BOTH[1:], BOTH[:1])


def test_another_way_of_folding_makes_the_index_anew(tmp_path, monkeypatch):
    fill(tmp_path)
    monkeypatch.setattr(phrases, "FOLD_VERSION", 99)
    with Library.open(tmp_path) as library:
        assert (library.reindex(outdated=True), library.reindex(outdated=True)) == (2, 0)
        assert found(library.shelf()) == BOTH


def test_a_read_only_library_is_searched_by_its_index_without_writing(tmp_path, monkeypatch, caplog):
    fill(tmp_path)
    for path in tmp_path.glob("*/*.lock"):
        path.unlink()
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.setattr(indexes.os, "access", lambda path, mode: False)  # root may write anywhere
    with Library.open(tmp_path) as library:
        assert found(library.shelf()) == BOTH
    assert (sorted(tmp_path.rglob("*")), caplog.text) == (before, "")
    assert {path.stat().st_mode for path in (tmp_path / PHRASES).iterdir()} == {(tmp_path / DATABASE).stat().st_mode}


def test_a_server_gives_an_earlier_library_its_index_and_a_search_does_not(tmp_path):
    fill(tmp_path)
    shutil.rmtree(tmp_path / PHRASES)
    with Library.open(tmp_path) as library:
        assert found(library.shelf()) == BOTH
    assert not (tmp_path / PHRASES).exists()
    with Library.open(tmp_path) as library:
        library.reindex_in_background().join()
    assert lacking(tmp_path) == 0


def test_answering_never_opens_it(tmp_path, monkeypatch):
    fill(tmp_path)
    monkeypatch.setattr(phrases, "open_index", None)
    with jobun.open(tmp_path) as opened:
        assert opened.ask("点灯の記録はいつまでに届け出ますか").citations[0].provision == "第2条第1項"
