"""Every paragraph that holds a phrase. docs/search.md says what counts as the same words."""

from jobun.index.browsing.search.phrases import LONGEST_PHRASE, MOST_PHRASES, Phrases, parse_query
from jobun.index.browsing.search.results import LawCount, SearchHit, SearchResult, write_csv
from jobun.index.browsing.search.searching import MOST_PER_PAGE, Filters, Part, every_hit, search
from jobun.index.browsing.search.snippets import Snippet
from jobun.index.model import PER_PAGE

__all__ = [
    "LONGEST_PHRASE",
    "MOST_PER_PAGE",
    "MOST_PHRASES",
    "PER_PAGE",
    "Filters",
    "LawCount",
    "Part",
    "Phrases",
    "SearchHit",
    "SearchResult",
    "Snippet",
    "every_hit",
    "parse_query",
    "search",
    "write_csv",
]
