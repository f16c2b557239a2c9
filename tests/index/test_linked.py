import json

import pytest
from invented import ACT, ACT_ID, ORDER, act, law, order

from jobun.errors import InputError, NotFoundError
from jobun.index.browsing import linked
from jobun.index.browsing.linked import linked_provision
from jobun.index.browsing.linked_json import provision_json


@pytest.fixture
def shown(library):
    library.put(act("2020-01-01"))
    library.put(order())
    return lambda citation: json.loads(json.dumps(provision_json(linked_provision(library.shelf(), citation))))[
        "paragraphs"
    ][0]


def places(rows):
    return [row["law"] + row["provision"] for row in rows]


def test_a_reference_has_its_mention_target_and_referent(shown):
    paragraph = shown(f"{ACT}2条2項")
    (reference,) = paragraph["references"]
    assert (paragraph["law_id"], paragraph["revision"], paragraph["provision"]) == (ACT_ID, "2020-01-01", "第2条第2項")
    assert (reference["position"], reference["mention"]) == ("前項", "前項の規定による届出")
    assert reference["targets"] == ["第2条第1項"]
    start, end = reference["referent_at"]["span"]
    assert shown(f"{ACT}2条1項")["text"][start:end] == reference["referent"]
    assert "届け出" in reference["referent"]


def test_each_kind_of_link_has_its_field_at_both_ends(shown):
    duty, applying = shown(f"{ACT}2条1項"), shown(f"{ACT}4条")
    assert places(duty["overridden_by"]) == [f"{ACT}附則第1条第1項"]
    assert places(duty["applied_by"]) == places(duty["reworded_by"]) == [f"{ACT}第4条第1項"]
    assert [(term["term"], term["definition"]) for term in duty["terms"]] == [("灯台守", "第1条第1項")]
    assert "灯台を守る者" in duty["terms"][0]["meaning"]
    assert applying["applies"][0]["targets"] == ["第2条第1項"]
    assert applying["rewords"] == [{"target": "第2条第1項", "old": "点灯", "new": "吹鳴"}]
    (derived,) = applying["as_reworded"]
    assert (derived["derived"], derived["text"]) == (True, duty["text"].replace("点灯", "吹鳴"))
    assert places(shown(f"{ACT}3条")["delegations"][0]["filled_by"]) == [f"{ORDER}第1条第1項"]
    supplement = shown(f"{ACT}附則1条")
    assert supplement["overrides"][0]["targets"] == supplement["supplementary"][0]["targets"] == ["第2条第1項"]


def test_ranges_into_another_law_are_expanded(shown, library):
    assert shown(f"{ORDER}2条")["references"][0]["targets"] == [f"{ACT}第{n}条" for n in (1, 2, 3)]
    assert shown(f"{ORDER}3条")["references"][0]["targets"] == [f"{ACT}第8条第1項第{n}号" for n in (1, 2, 3)]
    library.remove(act("2020-01-01").info)
    (reference,) = shown(f"{ORDER}2条")["references"]
    assert reference["targets"] == [f"{ACT}第{n}条" for n in (1, 2, 3)]
    assert {target["state"] for target in reference["located"]} == {"absent"}


def test_targets_say_what_became_of_them(shown, library):
    text = "灯台守法第三条、第六条、第八条第一項第四号及び第九十条の規定を見る。"
    library.put(law("点検規程", "令和二年規程第一号", {"1": [text]}))
    states = [target["state"] for one in shown("点検規程1条")["references"] for target in one["located"]]
    assert states == ["found", "deleted", "missing", "missing"]


def test_an_amending_laws_supplement_is_never_taken_for_the_acts_own(shown, library):
    text = "灯台守法の一部を改正する法律（令和二年法律第九百五号）附則第二条第一項及び第一項第三号の物は、点検する。"
    library.put(law("灯台守法施行規則", "令和二年国土交通省令第九百号", {"1": [text]}))
    found, left_out = (target for one in shown("灯台守法施行規則1条")["references"] for target in one["located"])
    assert (found["law"], found["provision"], found["state"]) == (ACT, "令和2年法律第905号附則第2条第1項", "found")
    assert (left_out["law_id"], left_out["state"]) == (None, "absent")


def test_a_bad_citation_says_what_is_wrong(shown):
    for citation, error, message in [
        (f"{ACT}99条", NotFoundError, "has no 第99条"),
        (f"{ACT}8条1項4号", NotFoundError, "has no 第8条第1項第4号"),
        ("船員法1条", NotFoundError, "no law named 船員法"),
        ("3条", InputError, "name the law"),
        (ACT, InputError, "names no provision"),
    ]:
        with pytest.raises(error, match=message):
            shown(citation)


def test_references_are_explained_only_when_read_and_once_for_each_wording(library, monkeypatch):
    explained, explain = [], linked.explain
    monkeypatch.setattr(linked, "explain", lambda *arguments: explained.append(arguments) or explain(*arguments))
    clauses = ["第一条の規定による届出、", "第一条に規定する港長、"] * 50
    library.put(law("浮標法", "", {"1": ["浮標の持主は、港長に届け出なければならない。"], "2": ["".join(clauses)]}))
    (paragraph,) = linked_provision(library.shelf(), "浮標法2条").paragraphs
    assert (len(paragraph.references), explained) == (100, [])
    text = paragraph.entry.provision.text
    assert [cited.mention.of(text) + "、" for cited in paragraph.references] == clauses
    assert all(cited.mention.start == cited.position.start for cited in paragraph.references)
    assert len(explained) == 2
