"""Names, dates, links and search, on every back end."""

from dataclasses import replace
from datetime import date

import pytest
from invented import ACT, ACT_ID, ORDER, act, law, order

from jobun.errors import InputError, NotFoundError
from jobun.index.browsing.lookup import find_law
from jobun.index.model import Field, Term
from jobun.resolver.model import Relation, State, Target
from jobun.statute.sample import sample_laws


def keys(entries):
    return [entry.provision.key for entry in entries]


def sources(shelf, info, key, *options):
    return [(link.law.title, link.provision) for link in shelf.backlinks(shelf.entries(info, key)[0], *options)]


def outside(key, title=ACT, number="", **more):
    return Target(key, State.OUTSIDE, title, number, **more)


def test_each_day_has_the_revision_then_in_force(library):
    for revision in ("2030-01-01", "2020-01-01"):
        library.put(act(revision))
    library.put(order())
    days = {"2019-12-31": [None], "2020-01-01": ["2020-01-01", None], "2030-01-01": ["2030-01-01", None]}
    for day, revisions in days.items():
        laws = library.shelf(date.fromisoformat(day)).laws()
        assert [info.revision and str(info.revision) for info in laws] == revisions
    with pytest.raises(NotFoundError, match="its first is of 2020-01-01"):
        find_law(library.shelf(date(2019, 1, 1)), ACT)
    library.put(act())
    assert library.shelf(date(2019, 1, 1)).named(ACT)[0].revision is None
    assert library.shelf(date(2021, 1, 1)).named(ACT)[0].revision == date(2020, 1, 1)


def test_names_as_people_type_them(library):
    library.put(replace(act(), info=replace(act().info, short_titles=("灯台法",))))
    library.put(order())
    shelf = library.shelf()
    for name in (ACT, f" 「{ACT}」", "灯台法", ACT_ID.lower(), "令和元年法律第九百一号", "令和元年法律第９０１号"):
        assert find_law(shelf, name).law_id == ACT_ID
    with pytest.raises(NotFoundError, match=f"did you mean {ACT}"):
        find_law(shelf, "灯台守")


def test_keys_reach_their_provisions(library):
    library.put(act())
    shelf = library.shelf()
    for key, wanted in {
        "第2条": ["第2条第1項", "第2条第2項"],
        "第2条第2項": ["第2条第2項"],
        "第8条第1項第2号": ["第8条第1項"],
        "第8条第2号": ["第8条第1項"],
        "第6条": ["第5条第1項"],
        "第7条第3項": ["第5条第1項"],
        "附則": ["附則第1条第1項"],
        "附則第6条": [],
        "令和2年法律第905号附則第2条": ["令和2年法律第905号附則第2条第1項"],
        "第2条第3項": [],
        "第2条の2": [],
        "第9条": [],
    }.items():
        assert keys(shelf.entries(act().info, key)) == wanted, key


def test_a_chapter_holds_its_sections_but_not_its_branch(library):
    ordinance = sample_laws()[0]
    library.put(ordinance)
    wanted = [provision.key for provision in ordinance.provisions if provision.division.startswith("第3章第")]
    assert keys(library.shelf().entries(ordinance.info, "第3章")) == wanted != []


def test_a_link_comes_alive_with_its_law_and_stays_within_the_date(library):
    library.put(order("2021-01-01"))
    target = outside("第3条")
    assert not library.shelf().locate(order("2021-01-01").info, target)
    first, second = act("2020-01-01"), act("2022-01-01", {"3": ["手当は、廃止する。"]})
    library.put(first)
    library.put(second)
    for day, revision in ((date(2021, 6, 1), first), (date(2022, 6, 1), second)):
        shelf = library.shelf(day)
        assert [entry.law for entry in shelf.locate(shelf.named(ORDER)[0], target)] == [revision.info]
        assert sources(shelf, revision.info, "第3条", [Relation.FILLS]) == [(ORDER, "第1条第1項")]
    assert sources(library.shelf(date(2020, 6, 1)), first.info, "第3条") == []
    library.remove(order("2021-01-01").info)
    assert sources(library.shelf(), second.info, "第3条") == []


def test_a_doubtful_link_leads_nowhere(library):
    library.put(act())
    library.put(order())
    source = order().info
    assert not library.shelf().locate(source, outside("第3条", number="昭和20年法律第1号")), "a repealed namesake"
    assert not library.shelf().locate(source, Target("第3条", State.FORMER, ACT))
    assert library.shelf().locate(source, outside("第3条", "灯台番法", act().info.number)), "a former title"
    library.put(law(ACT, "令和三年法律第九百九号", {"3": ["別の定めである。"]}))
    shelf = library.shelf()
    assert not shelf.locate(source, outside("第3条"))
    assert shelf.locate(source, outside("第3条", number=act().info.number))[0].law == act().info
    assert sources(shelf, act().info, "第3条") == []
    with pytest.raises(InputError, match=f"2 laws are named {ACT}.*{ACT_ID}"):
        find_law(shelf, ACT)


def test_an_amending_laws_supplement_is_found_in_the_act_that_it_amended(library):
    text = "灯台守法の一部を改正する法律（令和二年法律第九百五号）附則第二条の双眼鏡は、毎年点検する。"
    rules = law("灯台守法施行規則", "令和二年国土交通省令第九百号", {"1": [text]})
    library.put(act())
    library.put(rules)
    shelf, key = library.shelf(), "令和2年法律第905号附則第2条第1項"
    target = shelf.entries(rules.info)[0].links.references[0].targets[0]
    assert keys(shelf.locate(rules.info, target)) == [key]
    assert sources(shelf, act().info, key) == [("灯台守法施行規則", "第1条第1項")]


def test_backlinks_reach_a_paragraph_through_its_article_and_ranges(library):
    library.put(order())
    library.put(act())
    shelf, info = library.shelf(), act().info
    assert sources(shelf, info, "第2条第2項") == [(ORDER, "第2条第1項")]
    assert sources(shelf, info, "第2条第1項", [Relation.CITES]) == [(ACT, "第2条第2項"), (ORDER, "第2条第1項")]
    assert sources(shelf, info, "第2条第1項", [Relation.CITES], 1) == [(ACT, "第2条第2項")]
    assert sources(shelf, info, "第2条第1項", [Relation.OVERRIDES]) == [(ACT, "附則第1条第1項")]
    assert sources(shelf, info, "第4条") == []


def test_search_weighs_terms_and_transitional_rules(library):
    same = ["浮標を点検する。"]
    buoys = law(
        "浮標法", "令和元年法律第九百三号", {"1": same, "2": ["霧笛を点検する。"]}, {"令和二年法律第一号": {"1": same}}
    )
    library.put(buoys)
    shelf = library.shelf()
    main, transitional = shelf.search([Term(Field.OWN, "浮標")], 5)
    assert keys(shelf.fetch([transitional.id, main.id])) == ["令和2年法律第1号附則第1条第1項", "第1条第1項"]
    assert transitional.score == pytest.approx(0.7 * main.score)
    assert shelf.search([Term(Field.OWN, "浮標", 2.0)], 1)[0].score == pytest.approx(2 * main.score)
    assert (shelf.size, shelf.frequency(Field.OWN, "浮標"), shelf.frequency(Field.OWN, "鯨")) == (3, 2, 0)
    library.put(act())
    hits = library.shelf().search([Term(Field.OWN, "霧笛")], 5, [act().info])
    assert keys(library.shelf().fetch([hit.id for hit in hits])) == ["第4条第1項"]


def test_a_main_provision_is_found_behind_many_better_transitional_ones(library):
    supplement = {str(number): ["浮標を点検する。"] for number in range(1, 40)}
    library.put(
        law("浮標法", "令和元年法律第九百三号", {"1": ["浮標を海上で点検する。"]}, {"令和二年法律第一号": supplement})
    )
    shelf = library.shelf()
    assert keys(shelf.fetch([hit.id for hit in shelf.search([Term(Field.OWN, "浮標")], 1)])) == ["第1条第1項"]


def test_other_revisions_are_neither_found_nor_counted(library):
    for year in (2020, 2021, 2099):
        library.put(act(f"{year}-01-01"))
    library.put(act("2021-01-01", {"1": ["灯台について定める。"]}))
    shelf = library.shelf()
    hits = shelf.search([Term(Field.OWN, "手当")], 10)
    assert [entry.law.revision for entry in shelf.fetch([hit.id for hit in hits])] == [date(2021, 1, 1)]
    assert (shelf.size, shelf.frequency(Field.OWN, "手当")) == (len(act().provisions), 1)
