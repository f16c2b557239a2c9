import pytest
from slack_stand_in import StandIn

from jobun.assistant.assistant import Assistant


@pytest.fixture
def slack(monkeypatch):
    for variable in ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"):
        monkeypatch.delenv(variable, raising=False)
    with StandIn() as server:
        yield server
        server.awake.set()
        server.shutdown()


@pytest.fixture(scope="session")
def assistant(sample_library):
    with Assistant.open(sample_library) as opened:
        yield opened
