"""Addresses of laws and provisions on e-Gov's site."""

import re

from jobun.statute.identity import is_egov_id
from jobun.statute.model import MAIN, LawInfo, Provision

SITE = "https://laws.e-gov.go.jp"
_STEPS = {"編": "Pa", "章": "Ch", "節": "Se", "款": "Ss", "目": "Di", "条": "At", "項": "Pr", "号": "It"}
_STEP = re.compile(f"第([0-9]+)([{''.join(_STEPS)}])((?:の[0-9]+)*)")


def egov_url(info: LawInfo, provision: Provision | None = None, item: str = "") -> str | None:
    """The page of this revision, at the provision or its item (第2号) where e-Gov has an anchor for it.

    None for a law that e-Gov does not hold. An undated text links to the law as it is today.
    """
    if info.sample or not is_egov_id(info.law_id):
        return None
    url = f"{SITE}/law/{info.law_id}"
    if info.revision and info.amendment_id:
        url += f"/{info.revision:%Y%m%d}_{info.amendment_id}"
    if provision is None or provision.scope != MAIN or not provision.number or provision.through:
        return url
    steps = _STEP.findall(provision.division + provision.key + item.removeprefix(provision.key))
    path = (f"{_STEPS[unit]}_{number}{branches.replace('の', '_')}" for number, unit, branches in steps)
    return f"{url}#Mp-{'-'.join(path)}"
