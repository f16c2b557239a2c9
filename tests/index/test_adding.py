"""`Library.add` and `Library.update`, on every back end."""

import json
import threading
import zipfile
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

import pytest
from invented import ACT, ACT_ID, ORDER, ORDER_ARTICLES, ORDER_NUMBER, act, act_xml, law_xml

from jobun.errors import InputError, LibraryError
from jobun.index.building import adding, editing, workers
from jobun.index.library import Library
from jobun.statute.sample import SAMPLE_FOLDER

CHANGED = {"3": ["灯台守には、宿舎を貸す。"]}


@pytest.fixture
def folder(tmp_path):
    laws = tmp_path / "laws"
    laws.mkdir()
    (laws / "act.xml").write_text(act_xml(), "utf-8")
    (laws / "broken.xml").write_text("<Law><LawBody>", "utf-8")
    (laws / "order.xml").write_text(
        law_xml(ORDER, ORDER_NUMBER, ORDER_ARTICLES | {"9": ["細則は別に定める。"]}), "utf-8"
    )
    return laws


@pytest.fixture
def egov(monkeypatch):
    """A stand-in for e-Gov. Fill the dict with revision ids and their XML, oldest first."""
    revisions = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            kind, name = urlsplit(self.path).path.split("/")[-2:]
            listed = [{"law_revision_id": key, "law_title": ACT} for key in reversed(revisions)]
            body = json.dumps({"revisions": listed}) if kind == "law_revisions" else revisions.get(name)
            self.send_response(200 if body else 404)
            self.end_headers()
            self.wfile.write((body or "").encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("JOBUN_EGOV_URL", f"http://127.0.0.1:{server.server_port}")
        yield revisions
        server.shutdown()


def outcomes(report):
    return [(added.law.title, added.outcome) for added in report.laws]


def test_a_bad_file_is_named_and_the_rest_go_in(library, folder):
    steps = []
    report = library.add(folder, progress=lambda done, total, title: steps.append((done, total)))
    assert outcomes(report) == [(ACT, "added"), (ORDER, "added")]
    assert [failure.partition(": ")[0] for failure in report.failures] == [str(folder / "broken.xml")]
    assert (report.laws[1].articles, steps[-1]) == (4, (3, 3))
    assert "第4条 to 第8条" in report.laws[1].warnings[0]
    (folder / "act.xml").write_text(act_xml(CHANGED), "utf-8")
    assert outcomes(library.add(folder)) == [(ACT, "replaced"), (ORDER, "unchanged")]


def test_a_failed_add_leaves_no_library(store_location, library, folder):
    report = library.add([folder / "broken.xml", "missing.xml", ACT, ORDER])
    assert not report.laws
    assert ["e-Gov" in failure for failure in report.failures] == [False, False, True, True]
    with pytest.raises(LibraryError, match="no library"):
        Library.open(store_location)


def test_a_fault_in_one_law_costs_only_that_law(library, folder, monkeypatch):
    monkeypatch.setattr(adding, "packed", lambda law: editing.packed(law) if law.info.title == ORDER else 1 / 0)
    report = library.add(folder)
    assert outcomes(report) == [(ORDER, "added")]
    assert "act.xml: ZeroDivisionError" in report.failures[0]


def test_an_archive_goes_through_worker_processes_in_order(library, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "WORTH_A_POOL", 0)
    monkeypatch.setattr(workers, "_BATCH", 1)
    titles = [f"第{number}埠頭規程" for number in range(12)]
    with zipfile.ZipFile(tmp_path / "laws.zip", "w") as archive:
        for title in titles:
            archive.writestr(f"../{title}.xml", law_xml(title, "", ORDER_ARTICLES))
        archive.writestr("empty.xml", "")
    report = library.add(tmp_path / "laws.zip", workers=2)
    assert (outcomes(report), len(report.failures)) == ([(title, "added") for title in titles], 1)
    assert sorted(law.title for law in library.shelf().laws()) == sorted(titles)


def test_an_interrupted_run_resumes(library, folder, monkeypatch):
    def interrupt(done, total, title):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(editing, "COMMIT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        library.add(folder, progress=interrupt)
    assert outcomes(library.add(folder)) == [(ACT, "unchanged"), (ORDER, "added")]


def test_of_two_files_for_one_revision_the_last_always_wins(library, folder):
    (folder / "later.xml").write_text(act_xml(CHANGED), "utf-8")
    for _ in range(2):
        assert "it replaces" in library.add(folder).laws[1].warnings[0]
        assert "宿舎" in library.shelf().entries(act().info, "第3条")[0].provision.text


def test_options_date_and_name_a_file(library, folder):
    (added,) = library.add(folder / "act.xml", revision=date(2020, 4, 1), title="灯台規程").laws
    assert (added.law.title, added.law.revision) == ("灯台規程", date(2020, 4, 1))
    with pytest.raises(InputError, match="one law only"):
        library.add(folder, title="灯台規程")
    assert library.revisions() == [added.law]


@pytest.mark.parametrize("egov_first", [True, False])
def test_a_guessed_id_gives_way_to_egovs(library, folder, egov_first):
    named = folder / "501AC1000000901_20200401_502AC0000000001.xml"
    named.write_text(act_xml(), "utf-8")
    for path in [named, folder / "act.xml"][:: 1 if egov_first else -1]:
        library.add(path)
    assert [law.law_id for law in library.revisions()] == ["501AC1000000901"] * 2


def test_the_sample_is_skipped_in_a_library_of_real_law(library):
    library.put(act())
    report = library.add(SAMPLE_FOLDER)
    assert (report.laws, ["holds real laws" in failure for failure in report.failures]) == ((), [True, True])


def test_update_fetches_what_is_new_and_follows_a_moved_date(library, egov):
    def held():
        return [str(law.revision) for law in library.revisions()]

    for number, day in enumerate(("20190501", "20200401", "20210401", "20990401")):
        egov[f"{ACT_ID}_{day}_502AC000000000{number}"] = act_xml({"3": [f"手当は、{number + 1}万円とする。"]})
    assert outcomes(library.add(list(egov)[1])) == [(ACT, "added")]
    assert outcomes(library.update()) == [(ACT, "added")] * 2
    assert held() == ["2020-04-01", "2021-04-01", "2099-04-01"]
    shelf = library.shelf()
    assert outcomes(library.update()) == [(ACT, "unchanged")]
    assert library.shelf() is shelf
    egov[f"{ACT_ID}_20980101_502AC0000000003"] = egov.pop(list(egov)[-1])
    assert "2099-04-01 was removed" in library.update().notes[0]
    assert held() == ["2020-04-01", "2021-04-01", "2098-01-01"]


def test_update_without_egov_changes_nothing(library):
    library.put(act())
    assert "cannot reach e-Gov" in library.update().failures[0]
    assert library.revisions() == [act().info]
