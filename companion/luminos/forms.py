"""A form for each kind of entry, and for a paper sheet's columns."""

from collections.abc import Sequence
from typing import Any

from wtforms import Field, Form

from companion.i18n import N_, _, labelled, shorten
from companion.luminos.rules import constants
from companion.luminos.rules.constants import SYMBOLS
from companion.web.forms import FinishForm, Malformed, MoveForm, any_of, flag, number, one_of


class BadBox(Malformed):
    def __init__(self, message: str, field: str, row: int) -> None:
        super().__init__(message)
        self.box = (field, row)


class Column(Field):
    """A column's boxes from the top, as a repeated field. Raises `BadBox`, which names the box."""

    def process_formdata(self, valuelist: Sequence[Any]) -> None:
        self.data = [box.strip() for box in valuelist]
        while self.data and not self.data[-1]:
            self.data.pop()

    def pre_validate(self, form: Any) -> None:
        self.data = [self._value(box, row) for row, box in enumerate(self.data or [], start=1)]

    def _value(self, box: str, row: int) -> int:
        most = constants.SYMBOLS_PER_SQUARE
        if box.isdecimal() and len(box) <= 3 and 1 <= int(box) <= most:
            return int(box)
        where = _("{column}, row {row}", column=_(str(self.label.text)), row=row)
        if box:
            problem = _(
                "“{typed}” is not a number from 1 to {most}.", typed=shorten(box), most=most
            )
        else:
            problem = _("This box is empty, but one below it is filled. Columns have no gaps.")
        raise BadBox(labelled(where, problem), self.name, row)


class ScoringForm(MoveForm):
    markers = any_of(N_("Markers"), SYMBOLS)
    same_tile = flag(N_("Same tile"))


class ScoreForm(ScoringForm):
    symbols = any_of(N_("Rarest symbol"), SYMBOLS)
    value = number(N_("Points"))


class SquareForm(ScoringForm):
    sun = number(N_("Suns"))
    moon = number(N_("Moons"))
    star = number(N_("Stars"))


class MarkerForm(MoveForm):
    symbol = one_of(N_("Markers"), SYMBOLS)


class ColumnsForm(Form):
    sun = Column(N_("Sun"))
    moon = Column(N_("Moon"))
    star = Column(N_("Star"))
    markers_used = any_of(N_("Markers used"), SYMBOLS)


class SheetForm(MoveForm, ColumnsForm):
    pass


class TotalForm(MoveForm):
    total = number(N_("Total"))
    complete_rows = number(N_("Complete rows"), required=False)


BY_TYPE: dict[str, type[Form]] = {
    "score": ScoreForm,
    "square": SquareForm,
    "marker": MarkerForm,
    "sheet": SheetForm,
    "total": TotalForm,
    "finish": FinishForm,
}
