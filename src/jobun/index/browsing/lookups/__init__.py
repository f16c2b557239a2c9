"""What cites a provision, what punishes its breach, how laws define a term, a law's contents, and whether a
quotation is true. docs/lookups.md describes each."""

from jobun.index.browsing.lookups.citing import Citing, CitingParagraph, CitingWords, find_citing
from jobun.index.browsing.lookups.contents import Contents, Heading, find_contents
from jobun.index.browsing.lookups.definitions import DefinedTerm, Definitions, find_definitions
from jobun.index.browsing.lookups.differences import Difference
from jobun.index.browsing.lookups.other_places import Occurrence
from jobun.index.browsing.lookups.pages import MOST_PER_PAGE, PER_PAGE, Paged
from jobun.index.browsing.lookups.penalties import Penalties, Penalty, find_penalties
from jobun.index.browsing.lookups.quoting import Finding
from jobun.index.browsing.lookups.verifying import Verdict, Verification, verify

__all__ = [
    "MOST_PER_PAGE",
    "PER_PAGE",
    "Citing",
    "CitingParagraph",
    "CitingWords",
    "Contents",
    "DefinedTerm",
    "Definitions",
    "Difference",
    "Finding",
    "Heading",
    "Occurrence",
    "Paged",
    "Penalties",
    "Penalty",
    "Verdict",
    "Verification",
    "find_citing",
    "find_contents",
    "find_definitions",
    "find_penalties",
    "verify",
]
