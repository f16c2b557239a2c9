"""What これ, その者, 当該〜 and 同〜 stand for, within one paragraph."""

from jobun.resolver.coreference.anaphors.resolving import Anaphor, resolve_anaphors

__all__ = ["Anaphor", "resolve_anaphors"]
