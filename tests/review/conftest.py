from datetime import date

import pytest
from review.laws import act_xml

from jobun.assistant.review.inputs import reviewer_for
from jobun.statute.files import Source


@pytest.fixture(scope="session")
def reviewer():
    return reviewer_for([Source("act.xml", act_xml().encode())], None, date(2026, 4, 1))
