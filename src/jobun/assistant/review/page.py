"""A review as one HTML file, which needs no script and fetches nothing."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from jobun.assistant.review import wording
from jobun.assistant.review.model import Outcome, Review
from jobun.plumbing.controls import without_controls


def review_html(review: Review) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("page.html").read_text("utf-8"))
    return without_controls(template.render(review=review, wording=wording, Outcome=Outcome))
