"""Repeals, reissued revisions and days that are not fixed, from a stand-in for e-Gov to the answer."""

import base64
import json
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import permutations
from urllib.parse import urlsplit

import pytest
from invented import ACT, ACT_ID, act_xml

import jobun
from jobun.assistant.answer import Answer, Status
from jobun.assistant.points import Alternative
from jobun.statute.sources import Source, read_source

REPEAL = {"repeal_status": "Repeal", "repeal_date": "2023-04-01"}
RULE = "公布の日から起算して百年を超えない範囲内において政令で定める日"


class StandIn:
    def __init__(self):
        self.revisions, self.texts, self.downloads = {}, {}, []

    def issue(self, day, amendment, amount, **facts):
        name = f"{ACT_ID}_{day}_502AC{amendment:010}"
        self.revisions[name] = {"law_revision_id": name, "law_title": ACT, "updated": "2024-01-01T00:00:00"} | facts
        self.texts[name] = amount and act_xml({"3": [f"手当は、{amount}円とする。"]})
        return name

    def reply(self, kind, name):
        if kind == "law_revisions":
            return json.dumps({"revisions": [self.revisions[one] for one in sorted(self.revisions, reverse=True)]})
        if not self.texts.get(name):
            return None
        self.downloads.append(name)
        info = "".join(f"<{key}>{value}</{key}>" for key, value in self.revisions[name].items())
        return f"<law_data_response><revision_info>{info}</revision_info>{self.texts[name]}</law_data_response>"


@pytest.fixture
def egov(monkeypatch):
    stand_in = StandIn()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = stand_in.reply(*urlsplit(self.path).path.split("/")[-2:])
            self.send_response(200 if body else 404)
            self.end_headers()
            self.wfile.write((body or '{"code": "404004"}').encode())

        def log_message(self, *_):
            pass

    monkeypatch.setattr("jobun.index.building.updating._PAUSE_SECONDS", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("JOBUN_EGOV_URL", f"http://127.0.0.1:{server.server_port}")
        yield stand_in
        server.shutdown()


def amounts(library):
    shelf = library.shelf()
    return {str(law.revision): shelf.entries(law, "第3条")[0].provision.text[4:-5] for law in library.revisions()}


def ask(location, question=f"{ACT}3条", **options):
    with jobun.open(location) as assistant:
        answer = assistant.ask(question, provision=f"{ACT}3条1項", **options)
    return answer, {caution.kind: caution.message for caution in answer.grave_cautions}


def test_update_takes_a_reissued_revision_and_one_put_in_before_it(library, egov):
    library.add([egov.issue("20200401", 1, "百"), egov.issue("20220401", 2, "二百")])
    egov.issue("20210401", 3, "三百")
    egov.issue("20220401", 2, "四百", updated="2025-01-01T00:00:00")
    assert [added.outcome for added in library.update().laws] == ["added", "replaced"]
    assert amounts(library) == {"2020-04-01": "百", "2021-04-01": "三百", "2022-04-01": "四百"}
    egov.downloads.clear()
    assert (library.update().laws, egov.downloads) == ((), [])


def test_update_removes_a_coming_revision_that_egov_has_withdrawn(library, egov):
    library.add([egov.issue("20200401", 1, "百"), name := egov.issue("20990401", 2, "二百")])
    del egov.revisions[name]
    assert "2099-04-01 was removed, for e-Gov no longer lists it" in library.update().notes[0]
    assert amounts(library) == {"2020-04-01": "百"}


def test_update_follows_an_amendment_that_is_moved_behind_the_text_in_force(library, egov):
    library.add(name := egov.issue("20990401", 1, "百", updated=""))
    del egov.revisions[name]
    egov.issue("20210401", 2, "二百")
    assert "no longer lists the revision of 2099-04-01" in library.update().notes[0]
    egov.issue("20200401", 1, "百")
    assert "2099-04-01 was removed" in library.update().notes[0]
    assert amounts(library) == {"2021-04-01": "二百"}


def test_update_puts_a_lower_amendment_in_place_of_one_that_left_the_day(library, egov):
    library.add(name := egov.issue("20990401", 2, "二百"))
    del egov.revisions[name]
    egov.issue("20980401", 2, "三百")
    egov.issue("20990401", 1, "百")
    library.update()
    assert amounts(library) == {"2098-04-01": "三百", "2099-04-01": "百"}


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_of_one_days_revisions_the_highest_amendment_wins_in_any_order(library, egov, tmp_path, order):
    names = [egov.issue("20200401", number + 1, "一二三"[number]) for number in order]
    for name in names:
        (tmp_path / f"{name}.xml").write_text(egov.texts[name], "utf-8")
    for _ in range(2):
        report = library.add([tmp_path / f"{name}.xml" for name in names])
        assert amounts(library) == {"2020-04-01": "三"}
    assert sorted(added.outcome for added in report.laws) == ["superseded", "superseded", "unchanged"]


def test_a_repealed_law_says_so_on_adding_and_in_every_answer(store_location, library, egov, tmp_path):
    library.add(egov.issue("20200401", 1, "百"))
    name = egov.issue("20230401", 2, "百", **REPEAL)
    assert "repealed on 2023-04-01" in library.add(name).laws[0].warnings[0]
    (tmp_path / f"{name}.xml").write_text(egov.texts[name], "utf-8")
    assert "repealed" in library.add(tmp_path / f"{name}.xml").laws[0].warnings[0]
    for as_of in (None, "2021-01-01"):
        answer, cautions = ask(store_location, as_of=as_of)
        assert (answer.lead, "2023年4月1日に廃止となった" in cautions["repealed"]) == (None, True)
    repeal = {"status": "Repeal", "date": "2023-04-01", "remains_in_force": False}
    assert answer.to_json()["citations"][0]["repeal"] == repeal
    assert "repealed on 2023-04-01" in ask(store_location, "How much is the allowance?")[1]["repealed"]
    offer = Alternative(answer.citations[0].law, "第3条第1項", "", "")
    assert [one.kind for one in Answer.of_points("", Status.UNSURE, [], offers=[offer]).shown_cautions] == ["repealed"]


@pytest.mark.parametrize(
    ("day", "amendment", "amount"), [("20200401", 1, "百"), ("20230401", 2, "百"), ("20230401", 2, None)]
)
def test_update_records_a_repeal_with_or_without_a_new_text(library, egov, day, amendment, amount):
    library.add(egov.issue("20200401", 1, "百"))
    egov.issue(day, amendment, amount, **REPEAL)
    assert "repealed on 2023-04-01" in library.update().notes[0]
    assert {law.repeal.day for law in library.revisions()} == {date(2023, 4, 1)}


def test_update_records_a_repeal_beside_the_users_own_file(library, egov, tmp_path):
    (tmp_path / f"{ACT_ID}.xml").write_text(act_xml({"3": ["手当は、五円とする。"]}), "utf-8")
    library.add(tmp_path / f"{ACT_ID}.xml", revision=date(2020, 4, 1))
    egov.issue("20200401", 1, "百", **REPEAL)
    library.update()
    assert (amounts(library), library.revisions()[0].repeal.status) == ({"2020-04-01": "五"}, "Repeal")


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"repeal_status": "Expire"}, "灯台守法は、失効となった法令で"),
        (REPEAL | {"remain_in_force": "true"}, "なお効力を持つ"),
        (REPEAL | {"repeal_date": "2999-01-01"}, "2999年1月1日に廃止となる予定"),
    ],
)
def test_each_kind_of_ending_has_its_words(store_location, library, egov, facts, words):
    library.add(egov.issue("20200401", 1, "百", **facts))
    assert words in ask(store_location)[1]["repealed"]


@pytest.mark.parametrize(
    ("day", "latest", "words"),
    [
        ("20990401", "", "次の版（2099年4月1日施行）"),
        ("20990401", "2099-04-01", "次の版（遅くとも2099年4月1日までに施行）"),
        ("21171231", "2117-12-31", "次の版（施行日未定）"),
    ],
)
def test_a_coming_change_says_how_sure_its_day_is(store_location, library, egov, day, latest, words):
    facts = {"amendment_scheduled_enforcement_date": latest, "amendment_enforcement_comment": RULE}
    library.add([egov.issue("20200401", 1, "百"), egov.issue(day, 2, "二百", **facts)])
    message = ask(store_location)[1]["coming_change"]
    assert (words in message, "間の版が収録されていない" in message, RULE in message) == (True, True, bool(latest))
    assert ("provisional_day" in ask(store_location, as_of="2200-01-01")[1]) == bool(latest)


@pytest.mark.parametrize(("status", "is_repealed"), [("None", False), (False, False), (None, False), ("Repeal", True)])
def test_json_tells_of_a_repeal_too(status, is_repealed):
    response = {
        "revision_info": {"repeal_status": status, "repeal_date": ["junk"], "remain_in_force": True},
        "law_full_text": base64.b64encode(act_xml().encode()).decode(),
    }
    repeal = read_source(Source("law.json", json.dumps(response).encode())).law.info.repeal
    assert (repeal is not None and repeal.remains_in_force and repeal.day is None) == is_repealed
