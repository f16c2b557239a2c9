import itertools
import json
import random
import subprocess
import sys
from dataclasses import asdict

import msgspec
import numpy as np
import pytest
from typer.testing import CliRunner

from jobun.cli import eval_references, train_references
from jobun.errors import JobunError
from jobun.eval.references import scoring, sets
from jobun.eval.references.scoring import Paragraph, Quoted
from jobun.eval.references.statutes import Statutes, parse_target, read_laws
from jobun.resolver.referents import explain
from jobun.resolver.referents.clusters import read_clusters
from jobun.resolver.referents.explainer import Explainer
from jobun.training.referents import brown

TITLE = "架空町飼い犬条例"
ACTS = ["申請", "報告", "通知", "請求", "提出", "登録", "公告", "申告", "照会", "予約", "返還", "説明"]
NUMBERS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    """A law of twelve like articles, and its labels as offsets."""
    folder = tmp_path_factory.mktemp("labelled")
    law, labels = folder / "law.txt", folder / "labels.jsonl"
    articles = [
        f"第{number}条　飼い主は、犬を飼い始めたときは、その月の末日までの間に限り、その旨を町長に{act}することができる。\n"
        f"２　前項の規定による{act}は、書面でする。\n３　第一項の規定は、猫について準用する。\n"
        for number, act in zip(NUMBERS, ACTS, strict=True)
    ]
    law.write_text(f"{TITLE}\n" + "".join(articles), "utf-8")
    statutes, rows = Statutes(read_laws([law])), []
    for number in range(1, 13):
        first, second, third = (statutes.provision(TITLE, f"第{number}条第{n}項") for n in (1, 2, 3))
        place = sets.Place(first.key, (first.text.index("その旨"), first.text.index("ことが")), sets.checksum(first))
        for source, label in (
            (second, ((0, 2), (0, 10), (first.key,), place)),
            (third, ((0, 3), (0, 6), (first.key,))),
        ):
            rows.append(sets.Row(TITLE, source.key, (sets.Label(*label),), sets.checksum(source)))
    labels.write_bytes(b"\n".join(map(msgspec.json.encode, rows)))
    return law, labels


@pytest.fixture(scope="module")
def eleven(shared):
    return Statutes(read_laws([shared / "laws/pension", shared / "laws/others"]))


def run(app, *arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)


def test_trained_models_load_and_explain_an_unseen_mention(labelled, tmp_path):
    law, labels = labelled
    assert "4 clusters" in run(train_references.app, "clusters", law, "--clusters", 4, "--out", tmp_path).stdout
    held_out = tmp_path / "some.jsonl"
    held_out.write_bytes(b"\n".join(labels.read_bytes().splitlines()[:-2]))
    assert "22 mentions" in run(train_references.app, "referents", law, "--labels", held_out, "--out", tmp_path).stdout
    assert len(set(read_clusters(tmp_path / "clusters.tsv").values())) == 4
    for example in sets.read_examples(labels, Statutes(read_laws([law])))[-2:]:
        found = Explainer.load(tmp_path).explain(example.source, example.reference, example.target)
        assert (found.mention, found.referent) == (example.mention, example.referent)


def test_the_command_prints_the_score_and_every_comparison(labelled):
    law, labels = labelled
    report = json.loads(
        run(eval_references.app, law, "--gold", labels, "--labels", labels, "--folds", 2, "--json").stdout
    )
    assert [(row["method"], row["references"], row["targets"]) for row in report["scores"]] == [
        ("Jobun", 24, 1.0),
        ("rules alone", 24, 1.0),
    ]
    methods = {"CRF IOB", "CRF IOE", "CRF FIL", "maximum entropy", "SVM", "RankSVM", "ListNet", "ListMLE"}
    assert methods < {row["method"] for row in report["steps"]}
    defaults = {row["step"]: row["accuracy"] for row in report["steps"] if row["default"]}
    assert defaults == {"detection": 1.0, "classification": 1.0, "referent": 1.0, "all steps": 1.0}
    assert "end to end" in run(eval_references.app, law, "--gold", labels, "--steps", "none").stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no labels"),
        (b"{", "line 1"),
        ('{"law": "民法"}'.encode("cp932"), "line 1"),
        ('{"law": "民法", "provision": "第1条第1項", "references": []}'.encode(), "民法, which is not among"),
        (f'{{"law": "{TITLE}", "provision": "第99条第1項", "references": []}}'.encode(), "revision lacks"),
        (f'{{"law": "{TITLE}", "provision": "第1条第1項", "references": [], "crc": 1}}'.encode("utf-8-sig"), "not the text"),
    ],
)  # fmt: skip
def test_a_set_that_does_not_fit_is_refused_by_name(labelled, tmp_path, content, message):
    (tmp_path / "set.jsonl").write_bytes(content)
    with pytest.raises(JobunError, match=message):
        run(eval_references.app, labelled[0], "--gold", tmp_path / "set.jsonl", "--steps", "none")


@pytest.mark.parametrize(
    ("citation", "law", "key"),
    [
        ("第12条第1項", "", "第12条第1項"),
        ("民法第709条", "民法", "第709条"),
        ("平成16年法律第104号附則第19条", "", "平成16年法律第104号附則第19条"),
        ("国民年金法附則第5条", "国民年金法", "附則第5条"),
        ("商法", "商法", ""),
    ],
)
def test_a_target_parts_into_law_and_key(citation, law, key):
    assert (parse_target(citation).law, parse_target(citation).provision) == (law, key)


def test_scores_count_what_is_missed_and_what_is_extra():
    gold = (
        Quoted("前項", ("第1条第1項",), "町長に届け出"),
        Quoted("第二条", ("第2条",), ""),
        Quoted("第三条", ("第3条",), "許可"),
    )
    found = (
        Quoted("前項", ("第1条第1項",), "その旨を町長に届け出"),
        Quoted("第二条", ("第2条第1項",), ""),
        Quoted("第三条", ("第3条",), "あ" * 21 + "許可"),
        Quoted("第四条", ("第4条",), ""),
        Quoted("旧法第五条", ("旧法第5条",), ""),
    )
    scores = scoring.score([Paragraph(TITLE, "第1条第2項", gold)], [Paragraph(TITLE, "第1条第2項", found)])
    assert (scores.links, scores.fragment, scores.end_to_end) == (0.857, 0.5, 0.571)


def test_brown_clusters_join_words_that_are_used_alike():
    kinds = (["犬", "猫", "馬"], ["を", "に"], ["飼う", "売る", "貸す"])
    found = brown.cluster(itertools.product(*kinds), clusters=3)
    assert [len({found[word] for word in words}) for words in kinds] == [1, 1, 1]
    assert len(set(found.values())) == 3


def test_the_merge_costs_kept_up_to_date_equal_the_information_lost():
    def information(pairs, shares):
        return float((pairs * np.log(pairs / np.outer(shares, shares))).sum())

    draw = random.Random(0)
    pairs, shares = np.array([[draw.random() for _ in range(6)] for _ in range(6)]), np.linspace(0.1, 0.3, 6)
    window = brown.Window(6)
    for slot in range(6):
        opened = np.arange(6) <= slot
        window.put(slot, shares[slot], pairs[slot] * opened, pairs[:, slot] * opened)
    window.merge(1, 5)
    pairs, shares = window.pairs[:5, :5], window.shares[:5]
    for one, other in itertools.combinations(range(5), 2):
        joining = np.delete(np.eye(5), other, axis=0)
        joining[one, other] = 1
        lost = information(pairs, shares) - information(joining @ pairs @ joining.T, joining @ shares)
        assert window.costs()[one, other] == pytest.approx(lost)


def test_no_training_label_stands_in_a_paragraph_of_the_test_set():
    training, test = (sets.read_set(path) for path in (sets.TRAINING_LABELS, sets.TEST_SET))
    assert not {(row.law, row.provision) for row in training} & {(row.law, row.provision) for row in test}
    labels = [label for row in training for label in row.references]
    assert len(labels) >= 1000
    assert sum(label.referent is not None for label in labels) >= 400


def test_the_shipped_set_is_the_shared_one_as_offsets(shared, eleven):
    ours, theirs = sets.read_set(sets.TEST_SET), sets.read_set(shared / "references/references.jsonl")
    assert [scoring.labelled(row, eleven) for row in ours] == [scoring.labelled(row, eleven) for row in theirs]


def test_scores_agree_with_the_independent_scorer(shared, eleven, tmp_path):
    rows = sets.read_set(sets.TEST_SET)
    found = [scoring.resolved(row, eleven, explain) for row in rows]
    ours = scoring.score([scoring.labelled(row, eleven) for row in rows], found)
    (tmp_path / "out.jsonl").write_text("\n".join(json.dumps(asdict(each)) for each in found))
    command = [shared / "tools/score.py", "references", shared / "references/references.jsonl", tmp_path / "out.jsonl"]
    theirs = json.loads(subprocess.run([sys.executable, *command], capture_output=True, check=True).stdout)
    assert (ours.links, ours.targets) == (theirs["links"]["f1"], theirs["targets"]["f1"])
    assert (ours.fragment, ours.end_to_end) == (theirs["fragment"], theirs["end_to_end"])
    assert ours.fragment >= 0.60 and ours.end_to_end >= 0.78
