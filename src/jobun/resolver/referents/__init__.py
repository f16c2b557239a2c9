"""From a reference's position to the words it means (Tran 2014, chapter 4)."""

from jobun.resolver.referents.explainer import explain
from jobun.resolver.referents.model import Explanation, Referent

__all__ = ["Explanation", "Referent", "explain"]
