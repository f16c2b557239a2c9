"""The tag sets of the corpora, brought to one."""

from functools import cache

from jobun.japanese.data_files import rows
from jobun.resolver.coreference.documents import Word

_VALUES = {
    "gender": {"m": "m", "masc": "m", "f": "f", "fem": "f", "neut": "n"},
    "number": {"s": "s", "sg": "s", "sing": "s", "p": "p", "pl": "p", "plur": "p"},
    "person": {"1": "1", "2": "2", "3": "3"},
}
_FIELD_OF = {"gen": "gender", "gend": "gender", "gender": "gender", "num": "number", "number": "number"}
_PLURAL_TAGS = {"NNS": "p", "NNPS": "p", "NNP": "s"}


@cache
def _classes() -> dict[str, str]:
    return {tag: name for name, tags in rows("coreference-tags.tsv") for tag in tags.split()}


@cache
def _pronouns() -> dict[str, list[str]]:
    return {form: traits for forms, *traits in rows("coreference-pronouns.tsv") for form in forms.split()}


@cache
def _analyse(tag: str, morphology: str) -> tuple[str, str, str, str]:
    """The part of speech, gender, number and person, from features such as Number=Sing, gen=m or Fem|Nom|Sg."""
    found = {"gender": "", "number": _PLURAL_TAGS.get(tag, ""), "person": ""}
    pos = _classes().get(tag, "other" if tag.strip("_-") else "")
    for feature in morphology.lower().split("|"):
        name, _, value = feature.rpartition("=")
        for field, values in _VALUES.items():
            if _FIELD_OF.get(name, name) in (field, "") and value in values:
                found[field] = values[value]
        if pos in ("noun", "pronoun", "determiner"):
            pos = _classes().get(feature, pos)
    return pos, found["gender"], found["number"], found["person"]


def tagged(word: Word, lemma: str, tag: str, morphology: str = "") -> Word:
    pos, gender, number, person = _analyse(tag, morphology)
    lemma = "" if lemma in ("_", "-") else lemma
    word = word._replace(lemma=lemma, pos=pos, gender=gender, number=number, person=person)
    return word if morphology.strip("_-") else as_pronoun(word)


def as_pronoun(word: Word) -> Word:
    """With what the pronoun list knows of it, for corpora that give no morphology."""
    traits = _pronouns().get(word.form.lower())
    if not traits or (word.pos == "name" and word.form.isascii()):
        return word
    person, number, gender = (trait.strip("-") for trait in traits)
    pos = word.pos if word.pos == "possessive" else "pronoun"
    return word._replace(pos=pos, person=person, number=number, gender=gender)
