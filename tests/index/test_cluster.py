"""What only a library in OpenSearch has to show: the same answers as a folder, and writers that die or stall."""

import os
import signal
import time
from itertools import count

import httpx
import pytest
from invented import ACT, ORDER, ORDER_ARTICLES, act, law, order

import jobun
from jobun.errors import LibraryError
from jobun.eval.answers.cases import Case, Label, as_applicable
from jobun.eval.answers.metrics import figures, judge
from jobun.eval.answers.shipped import shipped_set
from jobun.index import library as library_module
from jobun.index.browsing.search import every_hit
from jobun.index.building import editing
from jobun.index.library import Library
from jobun.index.model import Field, Term
from jobun.index.storage.opensearch import blocks, head, search, writer
from jobun.index.storage.opensearch.client import Client
from jobun.statute.sample import sample_laws

NEW_ACT = act(changes={"3": ["灯台守には、宿舎を貸す。"]})
WORDS = ("手当", "宿舎", "支所")
BEFORE, AFTER = {(ACT, "手当")}, {(ACT, "宿舎"), (ORDER, "支所")}
SAMPLE_QUESTIONS = [
    Case(question, question, "架空町年金条例", Label((key,)))
    for question, key in (
        ("加入者証をなくしたら再発行できますか", "第8条第2項"),
        ("住所を変えたときは何日以内に届け出ますか", "第7条第1項"),
        ("家族が代わりに届出をできますか", "第7条第2項"),
        ("年金はいつ支払われますか", "第11条第1項"),
        ("長寿年金は何歳からもらえますか", "第14条第1項"),
        ("長寿年金の年額はいくらですか", "第15条第1項"),
        ("療養年金の診断書は何年ごとに出しますか", "第20条第1項"),
        ("遺児年金はいくらもらえますか", "第24条第1項"),
        ("弔慰一時金は誰に支給されますか", "第25条第1項"),
        ("掛金は月にいくらですか", "第27条第1項"),
        ("掛金はいつまでに納めますか", "第28条第1項"),
        ("学生は掛金を免除してもらえますか", "第29条第1項"),
        ("免除された掛金を後から納められますか", "第30条第1項"),
        ("延滞金の割合は何パーセントですか", "第31条第3項"),
        ("審議会の委員は何人ですか", "第32条第2項"),
        ("委員の任期は何年ですか", "第32条第4項"),
        ("審議会の会議の公告はいつまでに行いますか", "第33条第2項"),
        ("決定に不服があるときはどうすればよいですか", "第35条第1項"),
        ("給付を受ける権利の時効は何年ですか", "第37条第1項"),
        ("加入者証の再交付の手数料はいくらですか", "架空町年金条例施行規則第5条第2項"),
    )
]

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture
def library(cluster_location):
    with Library.open(cluster_location, create=True) as opened:
        yield opened


def send(method, address, **options):
    return httpx.request(method, address, timeout=120, trust_env=False, **options).raise_for_status().json()


def change(location):
    with Library.open(location, create=True) as library, library.editing() as editor:
        for one in (NEW_ACT, order()):
            editor.put(editing.packed(one))


def state(location):
    """What the library holds, once its texts and its search index are seen to agree on it without any repair."""
    with Library.open(location, create=True) as library:
        shelf = library.names()
        entries = [entry for one in shelf.laws() for entry in shelf.entries(one)]
        held = {(entry.id, word) for entry in entries for word in WORDS if word in entry.provision.text}
        assert held == {(hit.id, word) for word in WORDS for hit in shelf.search([Term(Field.OWN, word)], 10)}
        assert held == {(hit.entry, word) for word in WORDS for hit in every_hit(shelf, word)}
        return {(shelf.fetch([entry_id])[0].law.title, word) for entry_id, word in held}


def indexed(location):
    send("POST", f"{location}.search/_refresh")
    return send("GET", f"{location}.search/_count")["count"]


def watch_requests(monkeypatch, after):
    """Calls `after` with the method and path of each request, once the cluster has carried it out."""
    request = Client._request

    def watched(self, reply, method, path, *rest):
        answer = request(self, reply, method, path, *rest)
        after(method, path)
        return answer

    monkeypatch.setattr(Client, "_request", watched)


def assert_accuracy_agrees(locations, cases):
    rates = []
    for location in locations:
        with jobun.open(location) as assistant:
            fitting = [one for case in cases if isinstance(one := as_applicable(case, assistant.shelf()), Case)]
            assert len(fitting) >= 0.9 * len(cases)
            rates.append(figures([judge(case, assistant.ask(case.question)) for case in fitting]))
    assert rates[0]["paragraph_at_1"] > 0.3, "two back ends that find nothing would agree too"
    for name in ("paragraph_at_1", "paragraph_at_3", "answer"):
        assert rates[1][name] == pytest.approx(rates[0][name], abs=0.02), name


def test_accuracy_on_the_sample_agrees_with_a_folders(sample_library, library, cluster_location):
    for one in sample_laws():
        library.put(one)
    assert_accuracy_agrees((sample_library, cluster_location), SAMPLE_QUESTIONS)


def test_accuracy_on_the_pension_laws_agrees_with_a_folders(shared, tmp_path, cluster_location):
    locations = (tmp_path / "library", cluster_location)
    for location in locations:
        with Library.open(location, create=True) as library:
            assert not library.add(shared / "laws" / "pension").failures
    assert_accuracy_agrees(locations, shipped_set("citizen").cases)


def test_scores_are_a_folders_whatever_else_the_index_holds(library, tmp_path):
    terms = [Term(Field.OWN, "手当", 2.0), Term(Field.OWN, "灯台"), Term(Field.LAW, "施行", 0.4)]
    with Library.open(tmp_path / "library", create=True) as folder:
        scores = []
        for one in (folder, library):
            for text in (act("2020-01-01"), act("2099-01-01"), order()):
                one.put(text)
            scores.append([hit.score for hit in one.shelf().search(terms, 20)])
    assert len(scores[0]) > 3
    assert scores[1] == pytest.approx(scores[0], rel=1e-4)


def test_a_large_library_on_several_shards_is_searched_as_one(library, cluster_location, monkeypatch):
    monkeypatch.setenv("JOBUN_OPENSEARCH_SHARDS", "3")
    monkeypatch.setattr(search, "_EXACT_COUNTS_UP_TO", 0)
    with Library.open(cluster_location, create=True) as sharded:
        sharded.put(
            law("浮標法", "", {str(n): ["浮標を点検する。" if n < 9 else "霧笛を点検する。"] for n in range(1, 21)})
        )
    assert send("GET", f"{cluster_location}.search/_count")["_shards"]["total"] == 3
    hits = library.shelf().search([Term(Field.OWN, "浮標")], 20)
    assert [hit.id - hits[0].id for hit in hits] == list(range(8))
    assert len({hit.score for hit in hits}) == 1
    assert library.shelf().frequency(Field.OWN, "浮標") == 8
    many = [Term(Field.OWN, f"語{number}", 0.5) for number in range(3000)]
    assert library.shelf().search([*many, Term(Field.OWN, "浮標")], 20) == hits


def test_a_law_that_many_cite_and_a_catalogue_of_many_pages(library, monkeypatch):
    monkeypatch.setattr(blocks, "_LINKS_AT_ONCE", 2)
    monkeypatch.setattr(writer, "_PAGE_BITS", 1)
    monkeypatch.setattr(writer, "_RESERVED_AT_ONCE", 2)
    citing = [law(f"第{n}埠頭規程", "", {"1": [f"{ACT}第三条の手当は、港で渡す。"]}) for n in range(5)]
    with library.editing() as editor:
        for one in (act(), *citing):
            editor.put(editing.packed(one))
    library.remove(citing[0].info, citing[1].info)
    shelf = library.shelf()
    links = shelf.backlinks(shelf.entries(act().info, "第3条")[0])
    assert sorted(link.law.title for link in links if link.law.title != ACT) == [one.info.title for one in citing[2:]]


def test_an_answer_takes_few_round_trips(library, cluster_location, monkeypatch):
    for one in sample_laws():
        library.put(one)
    with jobun.open(cluster_location) as assistant:
        assistant.shelf()
        trips = []
        watch_requests(monkeypatch, lambda *request: trips.append(request))
        assert assistant.ask(SAMPLE_QUESTIONS[0].question).citations
    assert len(trips) <= 12, trips


@needs_fork
def test_a_kill_after_any_write_leaves_the_old_or_the_new(library, cluster_location, monkeypatch):
    monkeypatch.setattr(head, "LEASE_SECONDS", 0.3)
    monkeypatch.setattr(writer, "GRACE_SECONDS", -1)
    library.put(act())
    seen = []
    for point in count(1):
        if not (child := os.fork()):
            status, writes = 1, count(1)

            def die(method, path, point=point, writes=writes):
                if method != "GET" and not path.endswith(("_msearch", "_mget")) and next(writes) == point:
                    os.kill(os.getpid(), signal.SIGKILL)

            try:
                monkeypatch.setattr(head, "_SIGNS_PER_LEASE", 0.001)
                watch_requests(monkeypatch, die)
                change(cluster_location)
                status = 0
            finally:
                os._exit(status)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        seen.append(state(cluster_location))
        with library.editing() as editor:
            editor.remove(order().info)
            editor.put(editing.packed(act()))
        assert (state(cluster_location), indexed(cluster_location)) == (BEFORE, len(act().provisions))
        if status != -signal.SIGKILL:
            break
    old = seen.count(BEFORE)
    assert (status, seen) == (0, [BEFORE] * old + [AFTER] * (len(seen) - old))
    assert 2 < old < len(seen) - 1


def test_a_stalled_writer_that_wakes_up_can_change_nothing(library, cluster_location, monkeypatch):
    library.put(act())
    monkeypatch.setattr(head, "LEASE_SECONDS", 0.3)
    monkeypatch.setattr(head, "_SIGNS_PER_LEASE", 0.001)
    with pytest.raises(LibraryError, match="took over"), library.editing() as stalled:
        stalled.put(editing.packed(law("埠頭規程", "", ORDER_ARTICLES)))
        change(cluster_location)
    assert state(cluster_location) == AFTER


def test_a_slow_writer_keeps_its_turn(library, cluster_location, monkeypatch):
    monkeypatch.setattr(head, "LEASE_SECONDS", 3)
    monkeypatch.setattr(library_module, "WRITER_WAIT_SECONDS", 4)
    with library.editing() as editor:
        editor.put(editing.packed(act()))
        with pytest.raises(LibraryError, match="another process is writing"):
            change(cluster_location)
    assert state(cluster_location) == BEFORE


@pytest.mark.parametrize("retried", [True, False])
def test_a_commit_whose_reply_is_lost_is_not_undone(library, cluster_location, monkeypatch, retried):
    library.put(act())
    swap, lost = head._swap, []

    def losing(client, new, written):
        done = swap(client, new, written)
        if new.generation == 1 or lost:
            return done
        lost.append(new)
        if retried:
            return swap(client, new, written)
        raise LibraryError("no reply")

    monkeypatch.setattr(head, "_swap", losing)
    if retried:
        change(cluster_location)
    else:
        with pytest.raises(LibraryError, match="no reply"):
            change(cluster_location)
    assert state(cluster_location) == AFTER


@needs_fork
def test_two_first_writers_take_turns(cluster_location, monkeypatch):
    monkeypatch.setattr(library_module, "WRITER_WAIT_SECONDS", 120)
    children = []
    for one in (NEW_ACT, order()):
        if not (child := os.fork()):
            status = 1
            try:
                status = int(not Library.open(cluster_location, create=True).put(one))
            finally:
                os._exit(status)
        children.append(child)
    assert [os.waitpid(child, 0)[1] for child in children] == [0, 0]
    assert state(cluster_location) == AFTER


def test_replaced_text_is_deleted_after_its_time_of_grace(library, cluster_location, monkeypatch):
    library.put(act())
    old = library.shelf()
    library.put(NEW_ACT)
    assert indexed(cluster_location) == 2 * len(act().provisions)
    later = time.time() + writer.GRACE_SECONDS
    monkeypatch.setattr(writer.time, "time", lambda: later)
    library.put(NEW_ACT)
    assert indexed(cluster_location) == len(act().provisions)
    with pytest.raises(LibraryError, match="ask again"):
        list(old.entries(act().info))


def test_a_refused_write_is_one_line_and_loses_nothing(library, cluster_location):
    library.put(act())
    send("PUT", f"{cluster_location}.search/_settings", json={"index.blocks.write": True})
    with pytest.raises(LibraryError, match=r"^OpenSearch at \S+ refused the request: .*blocked.*$"):
        change(cluster_location)
    assert state(cluster_location) == BEFORE
    send("PUT", f"{cluster_location}.search/_settings", json={"index.blocks.write": None})
    change(cluster_location)
    assert state(cluster_location) == AFTER


@pytest.mark.parametrize("damage", ["deleted", "thinned"])
def test_a_lost_search_index_is_rebuilt(cluster_location, damage):
    change(cluster_location)
    if damage == "deleted":
        send("DELETE", f"{cluster_location}.search.1")
    else:
        query = {"query": {"term": {"own": "宿舎"}}}
        assert send("POST", f"{cluster_location}.search/_delete_by_query?refresh=true", json=query)["deleted"]
    with Library.open(cluster_location) as library:
        assert library.shelf().search([Term(Field.OWN, "宿舎")], 1)
    assert state(cluster_location) == AFTER


@pytest.mark.parametrize(("index", "message"), [("state", "has lost its index"), ("parts", "is damaged")])
def test_other_lost_indices_are_named_and_not_written_over(cluster_location, index, message):
    change(cluster_location)
    send("DELETE", f"{cluster_location}.{index}.1")
    with pytest.raises(LibraryError, match=message):
        change(cluster_location)


def test_a_server_follows_a_library_that_is_deleted_and_made_anew(library, cluster_location):
    library.put(act())
    assert "手当" in library.shelf().entries(act().info, "第3条")[0].provision.text
    send("DELETE", f"{cluster_location}.*")
    change(cluster_location)
    assert "宿舎" in library.shelf().entries(act().info, "第3条")[0].provision.text


def test_a_newer_format_is_refused(library, cluster_location):
    library.put(act())
    send("PUT", f"{cluster_location}.state/_doc/head", json={"format": head.FORMAT + 1})
    with pytest.raises(LibraryError, match="upgrade Jobun"):
        Library.open(cluster_location)
