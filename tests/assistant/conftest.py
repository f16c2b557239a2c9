import pytest

import jobun


@pytest.fixture(scope="module")
def town(sample_library):
    with jobun.open(sample_library) as assistant:
        yield assistant
