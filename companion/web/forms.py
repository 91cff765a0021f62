"""The fields that forms are made of. Forms catch what is malformed; the rules, what is illegal."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins
from werkzeug.datastructures import MultiDict
from wtforms import Field, Form, IntegerField, RadioField, SelectMultipleField, StringField
from wtforms.validators import InputRequired, Optional, Regexp, ValidationError

from companion.engine.log import LINE_ID, Corrected, Entered, Event, Undone
from companion.engine.names import check_name, isolated, tidy_name
from companion.i18n import N_, _, shorten

Fields = MultiDict[str, str]


class Malformed(Exception):
    """A form that cannot be read, with the message that says why."""


def _presence(required: bool) -> Any:
    return InputRequired() if required else Optional(strip_whitespace=False)


def _plain_digits(_form: Form, field: Field) -> None:
    """Python's own reading would take 1_0 for ten."""
    if not re.fullmatch(r" *-?[0-9]{1,4} *", (field.raw_data or [""])[0]):
        raise ValidationError


def number(label: str, *, required: bool = True) -> Any:
    return IntegerField(label, [_presence(required), _plain_digits])


def one_of(label: str, choices: Iterable[str], *, required: bool = True) -> Any:
    return RadioField(label, [_presence(required)], choices=list[Any](choices))


def any_of(label: str, choices: Iterable[str]) -> Any:
    return SelectMultipleField(label, choices=list[Any](choices))


def flag(label: str) -> Any:
    truth = {"true": True, "false": False}
    return RadioField(
        label,
        [_presence(False)],
        choices=list[Any](truth),
        coerce=lambda text: truth.get(text, text),
    )


def line_id(label: str, *, required: bool = True) -> Any:
    return StringField(label, [_presence(required), Regexp(LINE_ID)])


class MoveForm(Form):
    player = number(N_("Player"))


class FinishForm(Form):
    early = flag(N_("Finish early"))


def read(form: Form) -> dict[str, Any]:
    """The form's values, without those that were left out. Raises `Malformed`."""
    if not form.validate():
        raise Malformed(complaint(next(field for field in form if field.errors)))
    return {name: value for name, value in form.data.items() if value not in (None, "")}


def fields_of(event: Event | None, **more: object) -> Fields:
    """The form that would send this event, with `more` fields."""
    fields = Fields()
    for name, value in {**(to_builtins(event) if event else {}), **more}.items():
        for item in value if isinstance(value, list | tuple) else [value]:
            if item is not None:
                fields.add(name, str(item).lower() if isinstance(item, bool) else str(item))
    return fields


def fields_of_line(line: Entered | Corrected | Undone) -> Fields:
    """The form that would send this line again."""
    match line:
        case Entered():
            return fields_of(line.event)
        case Corrected():
            return fields_of(line.event, replaces=line.entry_id)
        case Undone():
            return fields_of(None, type="undo", target=line.target)


def complaint(field: Field) -> str:
    label, typed = _(str(field.label.text)), ", ".join(field.raw_data or [])
    if not typed:
        return _("This is still missing: {label}.", label=label)
    return _("{label}: “{typed}” is not possible here.", label=label, typed=shorten(typed))


def read_score(fields: Fields, field: str, name: str, most: int) -> int:
    """One of several players' numbers, so a complaint has the player's `name`."""
    typed = fields.get(field, "").strip()
    if re.fullmatch("[0-9]{1,4}", typed) and int(typed) <= most:
        return int(typed)
    if not typed:
        raise Malformed(_("This is still missing: {label}.", label=isolated(name)))
    text = N_("{name}: “{typed}” is not a number from 0 to {most}.")
    raise Malformed(_(text, name=isolated(name), typed=shorten(typed), most=most))


def read_names(fields: Fields, seats: int) -> dict[int, str]:
    """The names that were sent, by seat. Raises a `Refusal` if one is too long."""
    sent = (seat for seat in range(seats) if f"players-{seat}" in fields)
    names = {seat: tidy_name(fields[f"players-{seat}"]) for seat in sent}
    for name in names.values():
        check_name(name)
    return names
