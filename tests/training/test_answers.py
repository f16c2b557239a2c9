"""`jobun train answers`, on questions made from the sample's own paragraphs."""

import json

import pytest
from typer.testing import CliRunner

import jobun
from jobun.assistant.engine import Engine
from jobun.assistant.models import load_models
from jobun.cli.main import build_app
from jobun.statute.sample import SAMPLE_FOLDER, sample_laws


def labelled(law, provision):
    answer = provision.sentences[0]
    start = max(answer.start, answer.end - 12)
    return {
        "question": f"{provision.text[:16]}はどうなりますか",
        "law": law.info.title,
        "provisions": [provision.key],
        "answer": {"provision": provision.key, "start": start, "end": answer.end},
        "keys": [[provision.text[start + 2 : start + 5]]],
    }


@pytest.fixture(scope="module")
def questions():
    law = sample_laws()[0]
    rows = [labelled(law, one) for one in law.provisions if not one.scope and one.number and one.lead.length > 30]
    return [*rows, *({"question": f"{word}の年金はどこで買えますか", "law": law.info.title, "provisions": []} for word in ("切手", "電車"))]  # fmt: skip


def test_the_models_that_it_writes_load_and_answer(tmp_path, sample_library, questions):
    (tmp_path / "set.jsonl").write_text("".join(json.dumps(row) + "\n" for row in questions), "utf-8")
    arguments = ["train", "answers", SAMPLE_FOLDER, "--questions", tmp_path / "set.jsonl", "--out", tmp_path / "models"]
    done = CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0 and "cross-validated" in done.output
    with jobun.open(sample_library) as town:
        answer = Engine(town.shelf(), load_models(tmp_path / "models" / "light")).ask(
            "委員の任期は、何年ですか", explain=True
        )
    assert answer.explanation.candidates[0].provision == "第32条第4項"
