"""Two versions of one game: how they differ, and putting one in the place of the other."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Protocol

from babel.dates import format_datetime
from msgspec import DecodeError, json

from companion.engine.game import Game
from companion.engine.refusal import Refusal
from companion.exchange.records import from_record, to_record
from companion.i18n import _, join_with_and, language, ngettext
from companion.i18n.sentences import names_of


class StoredGames(Protocol):
    """The stored games, within one transaction."""

    def find(self, game_id: str) -> Game | None:
        """None also for a damaged game."""

    def has(self, game_id: str) -> bool: ...

    def ids(self, pattern: str) -> list[str]: ...

    def add(self, game: Game) -> None: ...

    def bring_back(self, game_id: str) -> bool:
        """Whether the game had been deleted."""

    def replace(self, game: Game) -> None: ...

    def set_aside(self, record: str, at: datetime, *, offered: bool) -> None: ...


class Comparison(NamedTuple):
    text: str
    recommended: bool = False
    """Taking the other version loses nothing."""


def compare(other: Game, stored: Game | None) -> Comparison:
    """What the `other` version has that the stored one has not. A damaged one is None."""
    if stored is None:
        return Comparison(_("The stored game is damaged."), recommended=True)
    sentences = []
    if (other.rules.name, other.options) != (stored.rules.name, stored.options):
        sentences.append(_("The stored game is set up differently."))
    if other.players != stored.players:
        names = join_with_and(names_of(stored.players))
        sentences.append(_("The stored game names {names}.", names=names))
    theirs, ours = ([entry.event for entry in game.entries] for game in (other, stored))
    pairs = enumerate(zip(theirs, ours, strict=False), start=1)
    first_change = next((number for number, (a, b) in pairs if a != b), None)
    continues = first_change is None and len(theirs) > len(ours)
    only_continues = continues and not sentences
    if first_change:
        sentences.append(_("The two differ from entry {entry} on.", entry=first_change))
    elif continues:
        sentences.append(_("This version continues the stored game."))
    if len(theirs) != len(ours):
        sentences.append(
            ngettext(
                "This version has {n} entry; the stored game has {stored}.",
                "This version has {n} entries; the stored game has {stored}.",
                len(theirs),
                stored=len(ours),
            )
        )
    if not sentences and abs(other.started_at - stored.started_at) >= timedelta(minutes=1):
        time = format_datetime(stored.started_at, "medium", UTC, language.get())
        sentences.append(_("The stored game began at another time: {time} UTC.", time=time))
    return Comparison(" ".join(sentences) or _("At most the times differ."), only_continues)


def as_text(game: Game) -> str:
    return json.encode(to_record(game)).decode()


def from_text(record: str) -> Game | None:
    """None if it has been damaged since it was set aside."""
    try:
        return from_record(json.decode(record))
    except (DecodeError, Refusal):
        return None


def put_in_place(stored_games: StoredGames, game: Game, now: datetime) -> None:
    """The version that it replaces is set aside, so that it can be had back."""
    if stored := stored_games.find(game.id):
        stored_games.set_aside(as_text(stored), now, offered=False)
    if stored_games.has(game.id):
        stored_games.replace(game)
    else:  # a repair has lost it since
        stored_games.add(game)
