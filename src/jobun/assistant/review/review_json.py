"""A review as JSON, for `--json` and the HTTP API."""

from jobun.assistant.review.model import Comparison, Pair, Passage, Requirement, Review
from jobun.assistant.review.wording import CAVEAT
from jobun.index.browsing.linked_json import Json
from jobun.statute.places_json import law_json, place_json


def review_json(review: Review) -> Json:
    return {
        "as_of": review.day.isoformat(),
        "caveat": CAVEAT,
        "rules": [law_json(one) for one in review.rules],
        "against": [law_json(one) for one in review.laws],
        "findings": [_comparison(one) for one in review.marks],
        "required": [_requirement(one) for one in review.requirements],
        "pairs": [_pair(one) for one in review.pairs],
        "notes": list(review.notes),
    }


def _passage(passage: Passage) -> Json:
    focus = passage.focus and list(passage.focus.shifted(-passage.span.start))
    return place_json(passage.law, passage.provision.key) | {
        "text": passage.text,
        "words": passage.words or None,
        "focus": focus,
    }


def _comparison(comparison: Comparison) -> Json:
    return {
        "outcome": comparison.outcome.value,
        "matter": comparison.matter or None,
        "rule": _passage(comparison.rule),
        "statute": [_passage(one) for one in comparison.statute],
        "note": comparison.note or None,
    }


def _requirement(requirement: Requirement) -> Json:
    return {
        "matter": requirement.matter,
        "always": requirement.always,
        "presence": requirement.presence.value,
        "statute": _passage(requirement.statute),
        "clause": requirement.clause and _passage(requirement.clause),
        "left_to": requirement.left_to or None,
    }


def _pair(pair: Pair) -> Json:
    return {
        "clause": _passage(pair.clause),
        "provisions": [place_json(one.law, one.provision.key) for one in pair.provisions],
        "by_wording": pair.by_wording,
        "figures": [_comparison(one) for one in pair.comparisons],
    }
