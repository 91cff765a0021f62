"""From a request and the store to a screen's values, and from those to an answer."""

from collections.abc import Callable
from typing import Any

from flask import current_app, redirect, request, session
from flask.typing import ResponseReturnValue
from msgspec import to_builtins

from companion.engine.log import Confirmed
from companion.engine.names import identities
from companion.i18n import language
from companion.store.saved import Saved
from companion.web.access import may_change
from companion.web.context import from_script, host, now, store, visitor
from companion.web.forms import Fields
from companion.web.play.game_pages import PAGES, Past
from companion.web.play.panel import CARRIED, Panel
from companion.web.play.screen import Reason, Screen
from companion.web.responses import json_response
from companion.web.result.afterword import afterword_of
from companion.web.result.evening import standings
from companion.web.start.table import is_just_a_result, result_form_url


def screen_of(saved: Saved) -> Screen:
    root, past = request.script_root, _past(saved)
    return Screen(
        saved,
        visitor(),
        root,
        past,
        writable=may_change(saved),
        for_script=from_script(),
        now=now(),
    )


def _past(saved: Saved) -> Past:
    """Only what the screen is going to ask for, which after the first round is nothing."""
    game, games = saved.game, store().games
    if is_just_a_result(game):
        return Past(result_form=result_form_url(game, filled_in=True))
    pages, players = PAGES[game.rules.name], identities(game.players)
    ways = {
        seat: games.last_entry_type(player, game.rules.name, pages.ways_to_enter)
        for seat, player in enumerate(players)
        if player and pages.ways_to_enter and not pages.last_way(game, seat)
    }
    panels = {seat: pages.shared_panels.get(way, way) for seat, way in ways.items() if way}
    before = None if game.entries else games.before(game.id)
    return Past(panels, before.game, standings(saved)) if before else Past(panels)


def render(template: str, screen: Screen, **context: Any) -> str:
    """Straight through Jinja, since Flask's signals and context processors only add time."""
    shared = {"screen": screen, "game": screen.game, "saved": screen.saved, "names": screen.names}
    page = current_app.jinja_env.get_template(template)
    return page.render(**shared, **screen.pages.terms, **context)


def render_panel(panel: Panel) -> str:
    invite = host().fill("invite", panel.screen.url) if panel.name == "invite" else None
    return render(panel.template, panel.screen, panel=panel, invite=invite)


def _once(screen: Screen, part: str, make: Callable[[], Any]) -> Any:
    """Every phone at the table asks for the same part within a second."""
    key, drawn = (part, language.get(), screen.writable), screen.saved.drawn
    return drawn[key] if key in drawn else drawn.setdefault(key, make())


def _render_board(screen: Screen) -> str:
    template = f"{screen.game.rules.name}/board.html"
    board: str = _once(screen, f"board of {screen.me}", lambda: render(template, screen))
    if screen.game.finished:
        result = render("play/finished.html", screen, afterword=afterword_of(screen.saved))
        # An Undo that has to wait brings the board back all the same.
        return f'{result}<template id="reopened">{board}</template>' if screen.writable else result
    return board


def page(screen: Screen, panel: Panel | None = None, reason: Reason | None = None) -> str:
    repeat = screen.game.line(session.pop("repeat")) if "repeat" in session else None
    ready = [*(screen.pages.ready_panels(screen.game) if screen.writable else []), "menu"]
    return render(
        "play/page.html",
        screen,
        board=_render_board(screen),
        panel=panel and render_panel(panel),
        ready_panels={name: render_panel(Panel(screen, name, Fields())) for name in ready},
        reason=reason,
        repeat=repeat if repeat and not (repeat.dropped or isinstance(repeat, Confirmed)) else None,
        panel_data=to_builtins(screen.panel_data),
        carried=" ".join(CARRIED),
    )


def update(screen: Screen) -> dict[str, object]:
    """What the page's script swaps in."""
    return {
        "version": screen.saved.version,
        "board": _render_board(screen),
        "dock": render("play/dock.html", screen),
        "data": _once(screen, "data", lambda: screen.panel_data),
        "rematch": screen.rematch_url,
    }


def accept(screen: Screen) -> ResponseReturnValue:
    return json_response(update(screen)) if from_script() else redirect(screen.url, 303)


def refuse(screen: Screen, fields: Fields, reason: Reason) -> ResponseReturnValue:
    """The form comes back filled in, with the reason; or the reason alone if it has no panel."""
    panel = Panel.asked_for(screen, fields, reason)
    if from_script():
        refusal = {
            "message": reason.message,
            "rule": reason.rule,
            "code": reason.code,
            "panel": panel and render_panel(panel),
            "held": any(step.line.id == fields.get("id") for step in screen.game.held),
        }
        # A refusal is part of play, but browsers would log an HTTP 422 as an error.
        return json_response({**update(screen), **refusal, "status": 422})
    return page(screen, panel, None if panel else reason), 422
