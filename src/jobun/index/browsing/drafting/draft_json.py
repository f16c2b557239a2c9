"""Checks and comparisons as JSON, for the command line and the API alike."""

from jobun.index.browsing.checking import Check, Finding
from jobun.index.browsing.drafting.comparing import Comparison
from jobun.index.browsing.linked_json import Json, change_json
from jobun.statute.places_json import law_json, place_json


def check_json(check: Check) -> Json:
    return law_json(check.law) | {
        "references": check.references,
        "findings": [_finding(finding) for finding in check.findings],
        "unchecked": list(check.unchecked),
        "against": check.against and law_json(check.against),
        "rules": [
            law_json(rules.law) | {"references": rules.references, "basis": rules.basis.value} for rules in check.rules
        ],
        "warnings": list(check.warnings),
        "in_doubt": check.in_doubt,
    }


def changes_json(comparison: Comparison) -> list[Json]:
    """The lines of `jobun diff --json`."""
    since = law_json(comparison.old)["revision"]
    return [
        change_json(change)
        | {
            "from_revision": since,
            "caption_before": change.before and change.before.caption,
            "caption_after": change.after and change.after.caption,
        }
        for change in comparison.changes
    ]


def comparison_json(comparison: Comparison) -> Json:
    return {
        "old": law_json(comparison.old),
        "new": law_json(comparison.new),
        "changes": changes_json(comparison),
        "warnings": list(comparison.warnings),
    }


def _finding(finding: Finding) -> Json:
    return place_json(finding.law, finding.provision.key) | {
        "position": finding.words,
        "in_caption": finding.in_caption,
        "fault": finding.fault.value,
        "target": finding.target or None,
        "was": finding.was or None,
        "should_be": finding.should_be or None,
        "wording": finding.wording or None,
    }
