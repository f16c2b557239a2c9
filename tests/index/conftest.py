import os
import secrets

import httpx
import pytest

from jobun.index.library import Library


@pytest.fixture
def cluster_location():
    """The address of a library of this test's own in the test cluster."""
    node = os.environ.get("JOBUN_TEST_OPENSEARCH")
    if not node:
        pytest.skip("needs OpenSearch: export JOBUN_TEST_OPENSEARCH=$(.ci/opensearch start)")
    location = f"{node.rstrip('/')}/jobun-test-{secrets.token_hex(6)}"
    yield location
    httpx.delete(f"{location}.*", timeout=120, trust_env=False).raise_for_status()


@pytest.fixture(params=["folder", "opensearch"])
def store_location(request, tmp_path):
    """Where no library is yet, once for each back end."""
    return str(tmp_path / "library") if request.param == "folder" else request.getfixturevalue("cluster_location")


@pytest.fixture
def library(store_location):
    with Library.open(store_location, create=True) as opened:
        yield opened
