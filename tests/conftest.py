import os
from pathlib import Path

import pytest

SHARED = Path(__file__).parent.parent.parent / "shared"


@pytest.fixture(scope="session", autouse=True)
def _own_models_and_cache(tmp_path_factory):
    """Tests answer light unless they ask for `neural_models`. The bank is indexed once for them all."""
    from filelock import FileLock

    from jobun.index.bank.shipped_index import shipped_index

    cache = Path(__file__).parent.parent / ".cache" / "tests"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JOBUN_MODELS", str(tmp_path_factory.mktemp("no-models")))
        patch.setenv("JOBUN_CACHE", str(cache))
        patch.delenv("JOBUN_LIGHT", raising=False)
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "lock"):
            shipped_index()
        yield


@pytest.fixture
def neural_models(monkeypatch):
    if not (folder := os.environ.get("JOBUN_TEST_MODELS")):
        pytest.skip("needs the neural models: JOBUN_MODELS=DIR jobun models fetch, then JOBUN_TEST_MODELS=DIR")
    monkeypatch.setenv("JOBUN_MODELS", folder)


@pytest.fixture(autouse=True)
def _keep_to_this_machine(monkeypatch, tmp_path):
    """No test reaches the real e-Gov or the user's own library."""
    monkeypatch.setenv("JOBUN_EGOV_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("JOBUN_LIBRARY", str(tmp_path / "default-library"))


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "laws").is_dir():
        pytest.skip("needs the real statutes and labels in ../shared, which are not part of the project")
    return SHARED


@pytest.fixture(scope="session")
def sample_library(tmp_path_factory):
    """The folder of a library that holds the built-in sample. Tests must not change it."""
    from jobun.index.library import Library
    from jobun.statute.sample import sample_laws

    folder = tmp_path_factory.mktemp("sample") / "library"
    with Library.open(folder, create=True) as library:
        for law in sample_laws():
            library.put(law)
    return folder


@pytest.fixture(scope="session")
def harbour_library(tmp_path_factory):
    """The folder of a library that holds the laws of harbour.py. Tests must not change it."""
    import harbour

    from jobun.index.library import Library

    folder = tmp_path_factory.mktemp("harbour") / "library"
    with Library.open(folder, create=True) as library:
        for law in harbour.laws():
            library.put(law)
    return folder


@pytest.fixture(scope="session")
def harbour_assistant(harbour_library):
    import jobun

    with jobun.open(harbour_library, light=True) as opened:
        yield opened
