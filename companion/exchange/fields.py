"""Typed values from a file's untrusted JSON. What does not fit is refused by its field's name."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert
from msgspec.structs import fields

from companion.engine.refusal import Refusal
from companion.i18n import QUOTED_LENGTH, shorten

YEARS = range(1900, 3000)
"""Wide enough for any real clock, and far from where date arithmetic overflows."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_ZONE = re.compile(r"(?<=\d) ?(?:UTC|GMT|Z)$|(?<=:\d\d) (?=[+-])")

Shape = TypeVar("Shape", bound=Struct)


def encodable(text: str) -> str:
    """Half a surrogate pair, which JSON allows and UTF-8 does not, becomes U+FFFD."""
    return _SURROGATE.sub("\ufffd", text)


def quoted(value: object) -> str:
    """A value in its JSON spelling, for a message. What is nested is only hinted at."""
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return shorten(json.dumps(value[:QUOTED_LENGTH], ensure_ascii=False))
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    return shorten(json.dumps(value, ensure_ascii=False))


def malformed(field: str, value: object) -> Refusal:
    return Refusal("malformed_field", field=field, value=quoted(value))


def required(data: Mapping[str, Any], field: str, kind: Any) -> Any:
    if field not in data:
        raise Refusal("missing_field", field=field)
    try:
        return convert(data[field], kind)
    except (ValidationError, UnicodeError):
        raise malformed(field, data[field]) from None


def shaped(data: Mapping[str, Any], shape: type[Shape]) -> Shape:
    """Unknown keys are ignored, and null in an optional field counts as left out."""
    try:
        return convert(data, shape)
    except (ValidationError, UnicodeError):
        given = [f for f in fields(shape) if f.required or data.get(f.name) is not None]
        return shape(**{field.name: required(data, field.name, field.type) for field in given})


def moment(data: Mapping[str, Any], field: str) -> datetime | None:
    """An optional time in any ISO 8601 spelling. One without a zone is in UTC."""
    text = data.get(field)
    if text is None or text == "":
        return None
    try:
        parsed = _parse_time(text)
        utc = parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
        if utc.year in YEARS:  # in UTC, as it will be exported
            return utc
    except (TypeError, ValueError, OverflowError):
        pass
    raise Refusal("malformed_time", field=field, value=quoted(text))


def _parse_time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return datetime.fromisoformat(_ZONE.sub("", text.strip().upper().replace("−", "-")))
