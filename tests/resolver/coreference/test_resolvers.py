"""The rankers and the Chinese pair classifiers, through their commands, on corpora made up here."""

import json
import random

import numpy as np
import pytest
from typer.testing import CliRunner

from jobun.cli.coref import app
from jobun.errors import InputError, SourceError
from jobun.japanese.span import Span
from jobun.resolver.coreference.chinese.classifying import choose_links
from jobun.resolver.coreference.chinese.features import Context, Evidence, windows_of
from jobun.resolver.coreference.chinese.hownet import HowNet, aligned_similarity, padded
from jobun.resolver.coreference.columns import one_hot
from jobun.resolver.coreference.documents import Document, Word, group
from jobun.resolver.coreference.features import plausible, rich_features, thesis_features
from jobun.resolver.coreference.formats import read, write_conll
from jobun.resolver.coreference.linking import head_match
from jobun.resolver.coreference.mentions import Mentions
from jobun.resolver.coreference.metrics import score
from jobun.resolver.coreference.pairs import in_blocks


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def english(path, seed):
    """A man, a woman and a thing, each named and then meant by a pronoun."""
    dice, lines = random.Random(seed), []
    for number in range(20):
        lines.append(f"# newdoc id = d{number}")
        cast = [
            (dice.choice(["Tom", "Bob"]), "he", "Masc"),
            (dice.choice(["Ann", "Eve"]), "she", "Fem"),
            ("Rome", "it", "Neut"),
        ]
        for column, tag in ((0, "PROPN"), (1, "PRON")):
            for member in dice.sample(cast, 3):
                lines += [
                    f"1\t{member[column]}\t_\t{tag}\t_\tGender={member[2]}\t2\tnsubj\t_\tEntity=({member[1]})",
                    "2\twon\twin\tVERB\t_\t_\t0\troot\t_\t_",
                    "",
                ]
    path.write_text("\n".join(lines))
    return path


def chinese(path, seed):
    """One character a token, and each noun twice."""
    dice, documents = random.Random(seed), []
    for number in range(12):
        nouns = dice.sample(["老师", "学生", "医生", "学校"] * 2, 8)
        words = tuple(Word(letter, at) for at, noun in enumerate(nouns) for letter in noun + "来了")
        documents.append(
            Document(f"d{number}", words, group((noun, Span(4 * at, 4 * at + 2)) for at, noun in enumerate(nouns)))
        )
    path.write_text("\n".join(write_conll(documents)), "utf-8")
    return path


@pytest.fixture
def hownet(tmp_path):
    folder = tmp_path / "hownet"
    folder.mkdir()
    (folder / "WHOLE.DAT").write_text(
        "0 entity|实体 0\n1 human|人 0\n2 InstitutePlace|场所 0\n3 education|教育 3\n4 medical|医 4\n", "utf-8"
    )
    glossary = "老师/N/human|人,*teach|教,education|教育\n学生/N/human|人,education|教育\n医生/N/human|人,medical|医\n学校/N/InstitutePlace|场所,education|教育\n来/V/entity|实体\n"
    (folder / "glossary.txt").write_bytes(glossary.encode("gbk"))
    return folder


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--method ranksvm --features thesis --new joint --hidden 0",
        "--method listnet --features thesis --new threshold --hidden 0",
        "--method listmle --features thesis --candidates subset --hidden 0",
    ],
)
def test_a_ranker_learns_what_head_match_cannot(tmp_path, options):
    model, key, response = tmp_path / "model.json", english(tmp_path / "test.conllu", 2), tmp_path / "out.conll"
    run("train", english(tmp_path / "train.conllu", 1), "-o", model, *options.split())
    run("resolve", model, key, "-o", response)
    assert json.loads(run("score", key, response, "--json"))["muc"]["f1"] > 0.95
    assert score(read(key), head_match(read(key))).muc.f1 == 0
    header, lowest, *_ = (line.split(",") for line in run("curve", model, key).splitlines())
    assert float(lowest[header.index("muc_recall")]) == 1 > float(lowest[header.index("muc_precision")])


@pytest.mark.parametrize("features", [thesis_features, lambda pairs: rich_features(plausible(pairs))])
def test_no_feature_depends_on_the_gold_entities(tmp_path, features):
    documents = read(english(tmp_path / "a.conllu", 1))
    apart = [each.with_entities(group(enumerate(each.mentions))) for each in documents]
    gold, blind = (features(next(in_blocks(Mentions(each)))) for each in (documents, apart))
    names = [name for key, column in gold.items() for name in column.names(key)]
    assert (one_hot(gold, names) != one_hot(blind, names)).nnz == 0


def test_the_thesis_has_22_features(tmp_path):
    assert len(thesis_features(next(in_blocks(Mentions(read(english(tmp_path / "a.conllu", 1))))))) == 22


@pytest.mark.parametrize(
    "options",
    ["--method svm --no-words", "--method maxent --link best --sememes", "--method combined --window 7 --by-mention"],
)
def test_chinese_pairs(tmp_path, hownet, options):
    pytest.importorskip("jieba")
    model, key, response = tmp_path / "model.json", chinese(tmp_path / "test.conll", 2), tmp_path / "out.conll"
    run("train", chinese(tmp_path / "train.conll", 1), "-o", model, "--hownet", hownet, *options.split())
    run("resolve", model, key, "-o", response, "--hownet", hownet)
    assert score(read(key), read(response)).muc.f1 > 0.95
    with pytest.raises(InputError, match="--hownet"):
        run("resolve", model, key)


def test_word_similarity_is_equation_4(hownet):
    row = HowNet(hownet).word_similarity(["老师", "学生", "医生", "学校", "猫"])[0]
    assert row == pytest.approx([1, 1, 0.7, 0.7 * 1.6 / 3.6 + 0.3, 0])


def test_alignment_takes_the_best_pair_first_and_uses_each_word_once():
    similarity = np.array([[0.9, 0.8], [0.7, 0.1]])
    assert aligned_similarity(similarity, padded([[0, 1], [1], []]), padded([[0, 1]] * 3)) == pytest.approx(
        [0.5, 0.7, 0]
    )


def tagged(forms, *spans):
    return Document(
        "d", tuple(Word(form, 0, pos="n") for form in forms.split()), group(enumerate(Span(*span) for span in spans))
    )


def test_a_mention_based_window_reaches_past_a_long_mention():
    document = tagged("a b c d e f", (1, 4), (4, 5))
    windows = [
        list(windows_of(Mentions([document]).rows, document.words, Context(by_mention=flag)))[1]
        for flag in (False, True)
    ]
    assert windows == [[3, 2, 5], [3, 0, 5]]


def test_string_match_and_context_similarity_of_a_pair(hownet):
    evidence, context = (
        Evidence([tagged("老师 大 学校 医生 学校", (1, 3), (4, 5))], HowNet(hownet)),
        Context(similarity=True, window=2),
    )
    pairs = next(in_blocks(evidence.mentions))
    pairs = pairs.where(~pairs.is_new)
    names = evidence.names(pairs, context)
    row = dict(zip(names, next(evidence.matrices([pairs], context, names))[1].toarray()[0], strict=True))
    assert (row["StringMatch"], row["ContextSimilarity"]) == pytest.approx((2 / 3, 0.7))


@pytest.mark.parametrize(("link", "antecedent"), [("first", 1), ("best", 0)])
def test_linking_strategies(link, antecedent):
    pairs = next(in_blocks(Mentions([tagged("a b c d", (0, 1), (1, 2), (2, 3), (3, 4))])))
    pairs = pairs.where((pairs.anaphor == 3) & ~pairs.is_new)
    assert choose_links(pairs, np.array([-1.0, 0.5, 2.0]), link).candidate.tolist() == [antecedent]


def test_refusals(tmp_path):
    corpus, alone = english(tmp_path / "a.conllu", 1), tmp_path / "alone.conll"
    alone.write_text("\n".join(write_conll([tagged("a b", (0, 1), (1, 2))])))
    for arguments, error, message in [
        (["convert", corpus, "-o", corpus], InputError, "would be overwritten"),
        (["train", corpus, "-o", tmp_path / "no" / "m.json"], InputError, "cannot write"),
        (["train", alone, "-o", tmp_path / "m.json"], InputError, "one document"),
        (["train", alone, "--dev", alone, "-o", tmp_path / "m.json"], InputError, "nothing to learn"),
        (["resolve", corpus, corpus], SourceError, "not a model"),
        (["table", tmp_path], SourceError, "es_ancora.tar.xz"),
    ]:
        with pytest.raises(error, match=message):
            run(*arguments)


def test_the_rankers_beat_head_match_in_german(shared):
    rows = [line.split(" | ") for line in run("table", shared / "coreference", "--language", "de").splitlines()[2:]]
    conll = {row[1]: float(row[7]) for row in rows}
    assert conll["Head match"] + 5 < conll["ListMLE, 22 features"] < conll["ListMLE, rich"] - 5
