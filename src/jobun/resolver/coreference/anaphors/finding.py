"""Where a statute says これ, その者, 当該〜 or 同〜."""

import re
from collections.abc import Iterator
from typing import Literal

from jobun.japanese.sentences import brackets
from jobun.japanese.span import Span
from jobun.statute.model import Provision

Kind = Literal["これ", "その者", "当該", "同"]
KINDS: tuple[Kind, ...] = ("これ", "その者", "当該", "同")

# 当該各号, 同条 and 同法 name provisions, which the reference passes resolve. 同意 and 同一 are plain words.
_ANAPHOR = re.compile(
    r"(これら?|(?<![一-龥])之(?=[ヲニガノ]))(?!まで)|(その者|其ノ者)|(当該)(?!各[号項条]|[条項号](?![一-龥]))"
    r"|(?<![一-龥])(同(?:年度|事業年度|期間|[日月年]|[都道府県市区町村郡](?![一-龥])|大臣|委員会|協会|機構))"
)


def find(provision: Provision) -> Iterator[tuple[Kind, Span]]:
    """Of 当該〜 only the 当該. Quoted and inserted words belong to another provision, and are passed over."""
    text = provision.text
    found = list(_ANAPHOR.finditer(text))
    foreign = [*provision.amendments, *(span for span in brackets(text) if text[span.start] in "「『")] if found else []
    for match in found:
        span = Span(*match.span())
        if not any(quoted.covers(span) for quoted in foreign):
            yield KINDS[(match.lastindex or 1) - 1], span
