from datetime import date

from invented import ACT, ACT_ARTICLES, ACT_NUMBER, ACT_SUPPLEMENTS, ORDER, act, law_xml, order

from jobun.index.browsing.changes import coming_changes, compare
from jobun.index.browsing.drafting.draft_check import check_draft
from jobun.statute.sources import Source

DUTY, NOTICE = ACT_ARTICLES["2"]
NEW = "嵐の夜は、見張りを二人置く。"


def summary(changes):
    return [(change.kind, change.key, change.after and change.after.key) for change in changes]


def test_a_provision_is_followed_through_renumbering(library):
    library.put(act("2020-01-01"))
    library.put(act("2031-01-01", {"2": [DUTY, NEW, NOTICE]}))
    library.put(act("2032-01-01", {"2": [DUTY, NEW, NOTICE.replace("公告", "掲示")], "3": ["削除"]}))
    shelf = library.shelf(date(2030, 1, 1))

    def coming(key):
        return coming_changes(shelf, shelf.entries(shelf.laws()[0], key)[0])

    assert coming("第2条第1項") == []
    assert summary(coming("第2条第2項")) == [
        ("moved", "第2条第2項", "第2条第3項"),
        ("changed", "第2条第3項", "第2条第3項"),
    ]
    assert [(change.kind, change.law.revision.year) for change in coming("第3条")] == [("removed", 2032)]
    later = library.shelf(date(2032, 1, 1))
    assert coming_changes(later, later.entries(later.laws()[0], "第2条第3項")[0]) == []


def test_comparing_tells_new_words_from_new_numbers_and_mere_spelling(library):
    old = act("2020-01-01", {"9": ["書面によつて通知する。"], "10": ["細則は、港長が定める。"]})
    changes = {"2": [DUTY, NEW, NOTICE.replace("公告", "掲示")], "9": ["書面によって　通知する。"]}
    new = act("2021-01-01", changes | {"11": ["細則は、港長が定める。"]})
    library.put(old)
    library.put(new)
    wanted = [
        ("added", "第2条第2項", "第2条第2項"),
        ("changed", "第2条第2項", "第2条第3項"),
        ("moved", "第10条第1項", "第11条第1項"),
    ]
    assert summary(compare(library.shelf(), old.info, new.info)) == wanted
    assert summary(compare(library.shelf(), old.info, new.info, "第2条")) == wanted[:2]


def test_the_orders_in_the_library_are_checked_against_a_draft(library):
    library.put(act())
    library.put(order())
    articles = dict(sorted((ACT_ARTICLES | {"3": [NEW], "3_2": ACT_ARTICLES["3"]}).items()))
    amended = Source("案.xml", law_xml(ACT, ACT_NUMBER, articles, ACT_SUPPLEMENTS).encode())
    result = check_draft(amended, library.shelf(), against=ACT)
    assert [(one.law.title, one.words, one.wording) for one in result.findings] == [
        (ORDER, "灯台守法（以下「法」という。）第三条", "灯台守法（以下「法」という。）第三条の二"),
        (ORDER, "法第一条から第三条まで", "法第一条から第三条の二まで"),
    ]


def test_a_coming_change_follows_an_article_to_its_new_number(library):
    library.put(act("2020-01-01"))
    library.put(act("2031-01-01", {"3": [NEW], "9": ACT_ARTICLES["3"]}))
    shelf = library.shelf(date(2030, 1, 1))
    entry = shelf.entries(shelf.laws()[0], "第3条")[0]
    assert summary(coming_changes(shelf, entry)) == [("moved", "第3条第1項", "第9条第1項")]
