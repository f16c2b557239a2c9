import pytest
from web.laws import REVISIONS, law_with_table, port_laws

from jobun.assistant.web import create_app
from jobun.assistant.web.service import service_of
from jobun.index.library import Library


@pytest.fixture
def make_client(sample_library):
    """A test client for the sample, or another library, with settings given as keyword arguments."""
    apps = []

    def make(library=sample_library, **settings):
        environ = {f"JOBUN_{key.upper()}": str(value) for key, value in ({"rate_limit": 0} | settings).items()}
        apps.append(create_app(library, environ=environ))
        return apps[-1].test_client()

    yield make
    for app in apps:
        service_of(app).close()


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture(scope="session")
def park_library(tmp_path_factory):
    """Three revisions of an ordinance that has markup in every place that takes text."""
    folder = tmp_path_factory.mktemp("park") / "library"
    with Library.open(folder, create=True) as library:
        for law in REVISIONS:
            library.put(law)
    return folder


@pytest.fixture(scope="session")
def port_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("port") / "library"
    with Library.open(folder, create=True) as library:
        for law in (*port_laws(), law_with_table()):
            library.put(law)
    return folder


@pytest.fixture
def port(make_client, port_library):
    return make_client(port_library)
