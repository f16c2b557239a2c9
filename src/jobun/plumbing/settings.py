"""Settings from a file or the environment, typed by the annotations of a dataclass."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec

from jobun.errors import InputError

WholeNumber = Annotated[int, msgspec.Meta(ge=0, lt=10**9, description="a whole number, 0 or more")]
Text = Annotated[str, msgspec.Meta(description="text in quotes")]
Switch = Annotated[bool, msgspec.Meta(description="true or false")]
Texts = Annotated[tuple[str, ...], msgspec.Meta(description="a list of texts")]


def typed_setting(shape: type, key: str, value: object, where: str) -> Any:
    """Raises InputError, which names `where` and what the annotation's description asks for."""
    annotation = get_type_hints(shape, include_extras=True)[key]
    kind, meta = get_args(annotation)
    if kind is int and isinstance(value, str):
        value = unicodedata.normalize("NFKC", value).strip()
        value = int(value) if value.isdecimal() and len(value) < 20 else value
    try:
        return msgspec.convert(value, annotation, strict=kind is not bool)
    except msgspec.ValidationError:
        raise InputError(f"{where} must be {meta.description}") from None


def is_list_setting(shape: type, key: str) -> bool:
    return get_origin(get_type_hints(shape)[key]) is tuple


def variables_for(shape: type, prefix: str, environ: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """For each field whose variable is set and not blank: the variable's text, and its name."""
    names = {key: prefix + key.upper() for key in get_type_hints(shape)}
    return {key: (environ[name], name) for key, name in names.items() if environ.get(name, "").strip()}
