"""Every path that docs/python.md promises."""

import pkgutil
import subprocess
import sys

import pytest

from jobun.statute.sample import SAMPLE_FOLDER


@pytest.mark.parametrize(
    "path",
    [
        "jobun.index.library:Library.open",
        "jobun.index.browsing.lookups:Verification",
        "jobun.index.browsing.search:Phrases.of",
        "jobun.index.browsing.checking:Check",
        "jobun.index.browsing.drafting.comparing:Comparison",
        "jobun.assistant.web:create_app",
        "jobun.resolver.referents:explain",
        "jobun.resolver.coreference.anaphors:resolve_anaphors",
    ],
)
def test_it_can_be_imported(path):
    assert callable(pkgutil.resolve_name(path))


def test_the_list_of_titles_is_printed_by_its_released_command():
    command = [sys.executable, "-X", "utf8", "-m", "jobun.eval.law_titles", SAMPLE_FOLDER]
    assert subprocess.run(command, capture_output=True, check=True).stdout.decode().startswith("# Titles")
