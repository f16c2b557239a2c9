import pytest

from jobun.index.library import Library


@pytest.fixture(params=["folder"])
def store_location(request, tmp_path):
    """Where no library is yet, once for each back end."""
    return str(tmp_path / "library")


@pytest.fixture
def library(store_location):
    with Library.open(store_location, create=True) as opened:
        yield opened
