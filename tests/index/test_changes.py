from datetime import date

from invented import ACT_ARTICLES, act

from jobun.index.browsing.changes import coming_changes, compare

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
