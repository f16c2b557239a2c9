from collections import Counter

import pytest
from resolver.drafting import draft

from jobun.errors import NotFoundError, SourceError
from jobun.eval.link_kinds import Case, read_cases, read_labelled_laws, score
from jobun.japanese.span import Span


def test_a_wrong_link_costs_precision_and_a_missed_one_recall():
    law = draft("1 甲。\n2 前条の規定にかかわらず支給し、届出にもかかわらず止める。")
    found, plain = Span(6, 11), Span(19, 24)
    labels = [(found, ["第1条"]), (found, []), (plain, ["第1条"]), (plain, ["第9条"]), (plain, [])]
    cases = [Case("overrides", ("test-act", "None"), "第2条第1項", cue, frozenset(keys)) for cue, keys in labels]
    (result,) = score(cases, [law])
    assert (result.cases, result.precision, result.recall, len(result.misses)) == (5, 1 / 2, 1 / 3, 3)


def test_each_kind_has_a_hundred_cases():
    kinds = Counter(case.kind for case in read_cases())
    assert kinds == dict.fromkeys(("terms", "overrides", "supplements", "delegations"), 100)


def test_labels_need_their_laws():
    with pytest.raises(NotFoundError):
        score(read_cases(), [draft("1 甲。")])


@pytest.mark.parametrize("content", ["{", "[]", '{"kind": "terms"}'])
def test_a_broken_label_file_is_named(content, tmp_path):
    (tmp_path / "labels.jsonl").write_text(content)
    with pytest.raises(SourceError, match=r"labels\.jsonl"):
        read_cases(tmp_path / "labels.jsonl")


def test_the_labelled_cases_on_the_real_laws(shared):
    cases = [case for case in read_cases() if not case.order]
    laws = read_labelled_laws([shared / "laws" / "pension", shared / "laws" / "others"], cases)
    for result in score(cases, laws):
        assert result.cases == 100
        assert result.precision >= 0.95, result.misses
        assert result.recall >= 0.85, result.misses
