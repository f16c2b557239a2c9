"""What the first release stored opens whole, on both back ends, before and after it is indexed again."""

import json
import lzma
import tarfile
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from invented import ACT, ACT_ID, ORDER, act, order

import jobun
from jobun.assistant.web import create_app
from jobun.assistant.web.service import service_of
from jobun.index.browsing.rereading import was_read_earlier

HERE = Path(__file__).parent


@pytest.fixture(params=["folder", "opensearch"])
def format_1(request, tmp_path):
    """The invented Act, its order and one heading. For OpenSearch, the release's recorded writes are sent again."""
    if request.param == "folder":
        with tarfile.open(HERE / "format-1.tar.xz") as archive:
            archive.extractall(tmp_path, filter="data")
        return tmp_path / "format-1"
    location = request.getfixturevalue("cluster_location")
    node, name = location.rsplit("/", 1)
    recorded = lzma.decompress((HERE / "format-1-opensearch.json.xz").read_bytes()).decode()
    with httpx.Client(
        base_url=node, headers={"content-type": "application/json"}, trust_env=False, timeout=120
    ) as http:
        for write in json.loads(recorded.replace("format-one", name)):
            http.request(write["method"], write["path"], content=write["body"]).raise_for_status()
        http.post(f"/{name}.*/_refresh").raise_for_status()
    return location


@pytest.mark.parametrize("reindexed", [False, True])
def test_format_1_opens_whole(format_1, reindexed):
    with jobun.open(format_1) as opened:
        if reindexed:
            assert opened.library.reindex(outdated=True) == 2
        shelf = opened.shelf()
        stored = {law.title: tuple(entry.provision for entry in shelf.entries(law)) for law in shelf.laws()}
        assert stored == {ACT: act().provisions, ORDER: order().provisions}
        assert all(map(was_read_earlier, shelf.laws()))
        assert "ボーナス" in opened.library.headings(ACT_ID)
        assert {link.law.title for link in opened.show(f"{ACT}3条").paragraphs[0].backlinks} == {ORDER}
        for question, provision in [
            ("ボーナスはもらえる？", "第3条第1項"),
            ("点灯の記録はいつまでに届け出ますか", "第2条第1項"),
        ]:
            assert opened.ask(question).citations[0].provision == provision


def test_format_1_is_searched_at_once_and_gets_the_phrase_index_without_other_work(format_1, caplog):
    with jobun.open(format_1) as opened:
        before = opened.search("政令で定める額")
        assert [hit.law.title for hit in before.hits] == [ACT, ORDER]
        assert "reindex --phrases" in caplog.text
        assert (opened.library.index_phrases(), opened.library.index_phrases()) == (2, 0)
        assert opened.search("政令で定める額") == before  # even the ids, so no law was stored anew


def test_format_1_serves_every_page_and_a_review(format_1, tmp_path):
    rules = tmp_path / "rules.txt"
    rules.write_text("灯台規程\n第1条　灯台守は、毎月20日までに、点灯の記録を港長に届け出なければならない。\n", "utf-8")
    with jobun.open(format_1, light=True) as opened:
        (pair,) = opened.review(rules, against=ACT).pairs
        assert pair.provisions[0].provision.key == "第2条第1項"
    app = create_app(format_1, environ={"JOBUN_RATE_LIMIT": "0", "JOBUN_LIGHT": "1"})
    pages = {
        "/search?q=政令で定める額": "2法令に2件",
        f"/citing/{ACT_ID}/第3条": ORDER,
        f"/penalties/{ACT_ID}/第2条": "罰則は、見つかりませんでした",
        "/definitions?term=灯台守": "灯台を守る者",
        f"/laws/{ACT_ID}/text": "無線機",
    }
    with closing(service_of(app)):
        for address, words in pages.items():
            page = app.test_client().get(address)
            assert (page.status_code, words in page.text) == (200, True), address


def test_the_released_library_of_real_laws_opens_whole(shared, tmp_path):
    with tarfile.open(shared / "released" / "d8b1af4.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    with jobun.open(tmp_path / "library") as opened:

        def contents():
            revisions = opened.library.revisions()
            return {law: [(one.provision, one.links) for one in opened.shelf().entries(law)] for law in revisions}

        before = contents()
        assert opened.library.reindex(outdated=True) == len(before) == 4
        after, gained = contents(), set()
        for law, old in before.items():
            for (provision, links), (again, redone) in zip(old, after[law], strict=True):
                assert again == provision
                assert set(links.references) <= set(redone.references)
                gained |= {one.position.of(again.text) for one in set(redone.references) - set(links.references)}
        assert "就業規則8章" in gained
