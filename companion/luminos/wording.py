"""Luminos in words."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from companion.engine.rules import Finish
from companion.i18n import N_, _, join_with_and, ngettext
from companion.i18n.wording import Wording
from companion.luminos.rules import constants
from companion.luminos.rules.constants import Symbol
from companion.luminos.rules.events import Marker, PaperSheet, Score, Scoring, Square, Total
from companion.luminos.rules.tally import Tally


def symbol_name(symbol: Symbol) -> str:
    return {"sun": _("Sun"), "moon": _("Moon"), "star": _("Star")}[symbol]


def marker_name(symbol: Symbol) -> str:
    return {"sun": _("sun marker"), "moon": _("moon marker"), "star": _("star marker")}[symbol]


def counted(symbol: Symbol, count: int) -> str:
    return {
        "sun": ngettext("{n} sun", "{n} suns", count),
        "moon": ngettext("{n} moon", "{n} moons", count),
        "star": ngettext("{n} star", "{n} stars", count),
    }[symbol]


def rarest_are(square: Square) -> str:
    plurals = {"sun": _("Suns"), "moon": _("Moons"), "star": _("Stars")}
    symbols = join_with_and([plurals[symbol] for symbol in square.symbols])
    return ngettext(
        "{symbols} are rarest: {value}.",
        "{symbols} are rarest: {value} each.",
        len(square.symbols),
        symbols=symbols,
        value=square.value,
    )


def _square(event: Scoring) -> str:
    symbols = [symbol for symbol in constants.SYMBOLS if symbol in event.symbols]
    if isinstance(event, Score):
        named = join_with_and([symbol_name(symbol) for symbol in symbols])
        text = ngettext(
            "{symbols} {value}",
            "{symbols}, {value} each",
            len(symbols),
            symbols=named,
            value=event.value,
        )
        parts = [text]
    else:
        rarest = join_with_and([counted(symbol, event.value) for symbol in symbols])
        count = event.value * len(symbols)
        parts = [ngettext("{rarest} is rarest", "{rarest} are rarest", count, rarest=rarest)]
    parts += [marker_name(symbol) for symbol in event.markers]
    if event.same_tile:
        parts.append(_("same tile"))
    return ", ".join(parts)


def _used(markers: Sequence[Marker]) -> str:
    named = join_with_and([marker_name(marker.symbol) for marker in markers])
    return ngettext("{markers} used", "{markers} used", len(markers), markers=named)


class LuminosWording(Wording):
    topics: ClassVar = {"game_over": "luminos-end", "player_count": "luminos-setup"}
    refusals: ClassVar = {
        "symbols_needed": (N_("Choose the rarest symbol, each one only once."), "luminos-square"),
        "value_range": (N_("A square scores from {least} to {most}."), "luminos-square"),
        "tie_range": (
            N_("A square is too small for that. These tied symbols score {least} to {most} each."),
            "luminos-square",
        ),
        "square_range": (
            N_("A square shows from {least} to {most} symbols in all. Please count again."),
            "luminos-square",
        ),
        "marker_not_counted": (
            N_("The {marker} counts as a symbol, so its count is at least 1."),
            "luminos-markers",
        ),
        "marker_spent": (
            N_("The {marker} has been used already. Each marker can be used once."),
            "luminos-markers",
        ),
        "no_earlier_square": (
            N_("This player has no earlier square that could share the tile."),
            "luminos-several",
        ),
        "tile_full": (N_("One tile completes {most} squares at most."), "luminos-several"),
        "column_full": (
            N_("A column ends at row {most}, {past} rows past the target row."),
            "luminos-end",
        ),
        "target_not_reached": (
            N_("No column has reached row {row} yet, so the game can only be finished early."),
            "luminos-end",
        ),
        "total_not_alone": (
            N_("{name} can have either a total or other entries, but not both."),
            "luminos-tally",
        ),
        "total_range": (N_("A total runs from {least} to {most}."), "luminos-tally"),
        "rows_range": (N_("A sheet has from {least} to {most} complete rows."), "luminos-tie"),
        "sheet_not_first": (
            N_("A paper sheet can only be a player's first entry."),
            "luminos-tally",
        ),
    }

    def event(
        self, event: Score | Square | Marker | PaperSheet | Total | Finish, names: Sequence[str]
    ) -> str:
        match event:
            case Finish():
                return _("Game finished early") if event.early else _("Game finished")
            case Marker():
                return _used([event])
            case PaperSheet():
                return _("paper sheet typed in")
            case Total():
                return _("total of {points}", points=self.score(event.total))
        return _square(event)

    def step(self, events: Sequence[Any]) -> str:
        totals = [str(event.total) for event in events if isinstance(event, Total)]
        if totals and isinstance(events[-1], Finish):
            return ngettext(
                "Game finished, with a total of {totals}",
                "Game finished, with totals of {totals}",
                len(totals),
                totals=join_with_and(totals),
            )
        markers = [event for event in events if isinstance(event, Marker)]
        return _used(markers) if len(markers) > 1 else ""

    def reasons(self, result: Tally, names: Sequence[str]) -> list[str]:
        best = result.players[result.winners[0]]
        points, rows = self.score(best.score), best.complete_rows
        if result.tie == "shared" and any(
            result.players[seat].complete_rows is None for seat in result.winners
        ):
            text = _(
                "Level on {points}. Without the complete rows to decide, the win is shared.",
                points=points,
            )
        elif result.tie == "shared":
            text = _(
                "Level on {points} and on complete rows ({rows}), so the win is shared.",
                points=points,
                rows=rows,
            )
        elif result.tie == "broken":
            others = [p for p in result.players if p.score == best.score and p.rank > 1]
            fewer = max(player.complete_rows or 0 for player in others)
            text = _(
                "Level on {points}, so more complete rows decide: {rows} against {fewer}.",
                points=points,
                rows=rows,
                fewer=fewer,
            )
        else:
            text = _("The highest total: {points}.", points=points)
        if any(player.target_bonus or player.total_only for player in result.players):
            return [text]
        bonus, row = constants.TARGET_BONUS, result.target_row
        return [
            text,
            _("Nobody reached row {row}, so nobody gets the {bonus}.", row=row, bonus=bonus),
        ]

    def score(self, score: int) -> str:
        return ngettext("{n} point", "{n} points", score)

    def table(self, result: Tally) -> list[tuple[str, list[int | str]]]:
        """A seat with only a total has dashes. If all are like that, so is the table."""
        players = result.players
        labels = [*map(symbol_name, constants.SYMBOLS), _("Unused markers"), _("Target row")]
        parts: list[list[int | str]] = [
            ["–"] * len(labels)
            if own.total_only
            else [*own.sums, own.marker_points, own.target_bonus]
            for own in players
        ]
        rows = [(label, [own[n] for own in parts]) for n, label in enumerate(labels)]
        shown = [] if all(own.total_only for own in players) else rows
        return [*shown, (_("Total"), [own.score for own in players])]

    def refusal_values(self, values: Mapping[str, Any]) -> Mapping[str, object]:
        return {**values, "marker": marker_name(values["symbol"])} if "symbol" in values else values
