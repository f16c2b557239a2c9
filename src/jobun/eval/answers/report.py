"""One self-contained HTML page, in which each answer stands beside the right provision."""

import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import jinja2

from jobun.assistant.answer import SAMPLE_NOTICE
from jobun.eval.answers import summaries
from jobun.eval.answers.cases import Label, entries_of
from jobun.eval.answers.metrics import ANSWER_SLACK
from jobun.eval.answers.systems import OURS
from jobun.eval.answers.trials import Trial
from jobun.index.shelf import Shelf
from jobun.japanese.span import Span

_TEMPLATE = Path(__file__).with_name("report.html")


def html_report(trials: Sequence[Trial], shelf: Shelf) -> str:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    systems = list(trials[0].outcomes)
    return environment.from_string(_TEMPLATE.read_text("utf-8")).render(
        trials=trials,
        first=OURS if OURS in systems else systems[0],
        library=summaries.library_name(shelf.laws()),
        notice=SAMPLE_NOTICE if any(law.sample for law in shelf.laws()) else "",
        summaries=summaries,
        slack=ANSWER_SLACK,
        entries=lambda case, keys: entries_of(case, keys, shelf),
        key_spans=_key_spans,
        runs=_runs,
    )


def _key_spans(text: str, label: Label) -> list[Span]:
    """Statutes write つ where people write っ."""
    plain = text.replace("っ", "つ")
    keys = (re.escape(key.replace("っ", "つ")) for group in label.keys for key in group)
    return [Span(*found.span()) for key in keys for found in re.finditer(key, plain)]


def _runs(text: str, spans: Sequence[Span]) -> list[tuple[bool, str]]:
    """The text in runs, each with whether it is marked."""
    marked = {place for span in spans for place in range(*span)}
    runs = groupby(range(len(text)), marked.__contains__)
    return [(is_marked, "".join(text[place] for place in places)) for is_marked, places in runs]
