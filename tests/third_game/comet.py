"""Comet, a whole game that lives only in the tests: roll a die, and the first to ten wins."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from flask import Blueprint
from msgspec import Struct

from companion.engine.refusal import require_between
from companion.engine.rules import Move, Result, Rules, Standing, ranks, with_item
from companion.i18n.wording import Wording
from companion.rulebook.topics import RuleTexts
from companion.title import Title
from companion.web.forms import MoveForm, number
from companion.web.play.game_pages import GamePages

GOAL, DIE = 10, 6


class Roll(Move, frozen=True, tag="roll"):
    pips: int


class Sky(Struct, frozen=True):
    distances: tuple[int, ...]

    @property
    def status(self):
        return "finished" if max(self.distances) >= GOAL else "playing"


class Comet(Rules[Sky]):
    name = "comet"
    title = full_title = "Comet"
    seats = range(2, 4)
    events = (Roll,)
    highest_wins = True
    published: ClassVar[Mapping[str, str]] = {"distance": "score"}

    def start(self, seats, options):
        return Sky((0,) * seats)

    def apply(self, sky, roll):
        require_between(roll.pips, 1, DIE, "pips_range")
        return Sky(with_item(sky.distances, roll.player, sky.distances[roll.player] + roll.pips))

    def result(self, sky):
        places = zip(ranks(sky.distances), sky.distances, strict=True)
        return Result(sky.status, [Standing(rank=rank, score=score) for rank, score in places])


class CometWording(Wording):
    refusals: ClassVar = {"pips_range": ("A die shows {least} to {most}.", "comet-goal")}

    def event(self, roll, names):
        return f"rolled {roll.pips}"

    def reasons(self, result, names):
        return [f"The first to fly {GOAL}."]

    def score(self, score):
        return f"{score} light years"

    def table(self, result):
        return [("Distance", [player.score for player in result.players])]


class RollForm(MoveForm):
    pips = number("Pips")


class CometPages(GamePages):
    forms: ClassVar = {"roll": RollForm}

    def kinds(self, game):
        return {"roll": "Roll"}


COMET = Title(
    Comet(),
    CometWording(),
    CometPages(),
    RuleTexts(Path(__file__).parent / "texts", lambda _players: {"GOAL": GOAL}),
    # Only because its templates are here, and not in the app's own folder.
    blueprints=[Blueprint("comet", __name__, template_folder="templates")],
)
