"""`companion print`: the printables as files."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from companion import pdf
from companion.cli.failure import Failure
from companion.files import write_whole
from companion.games.runes.facts import VARIANTS
from companion.i18n import LANGUAGES, speaking
from companion.pdf.order import PAGES, PAPERS, SIZES, choose


def register(commands: Any) -> None:
    summary = "write score pads, coin trackers and reference cards as PDFs"
    parser = commands.add_parser("print", help=summary, description=summary.capitalize() + ".")
    add = parser.add_argument
    add("printables", nargs="*", metavar="NAME", help=f"{', '.join(pdf.PRINTABLES)} (default: all)")
    add("--lang", default="en", metavar="|".join(LANGUAGES), help="the language (default: en)")
    add("--paper", metavar="|".join(PAPERS), help="the paper (default: a4)")
    add("--pages", metavar="N", help=f"pages in each file, up to {PAGES[-1]} (default: 1)")
    add("--size", metavar="|".join(SIZES), help="four pads or two cards to a page, or page-sized")
    add("--variant", metavar="|".join(VARIANTS), help="the variant of Runes (default: adventurer)")
    add("--players", metavar="N", help="mark only this player count on the pad and tracker")
    add("--name", action="append", default=[], help="a player's name; repeat it for each seat")
    add("--out", type=Path, default=Path(), metavar="DIR", help="the folder (default: this one)")
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """Nothing is written unless every name and option is valid."""
    try:
        code = choose("lang", args.lang, LANGUAGES)
        orders = {name: _order(name, args) for name in args.printables or pdf.PRINTABLES}
    except pdf.BadOrder as problem:
        raise Failure(str(problem)) from None
    folder = args.out.expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, order in orders.items():
            with speaking(code):
                write_whole(folder / f"{name}.pdf", pdf.render(name, order))
            print(folder / f"{name}.pdf")
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise Failure(f"Cannot write to {folder} ({reason}); choose another with --out.") from None
    return 0


def _order(name: str, args: Namespace) -> pdf.Order:
    printable = pdf.find(name)
    try:
        return printable.order(vars(args), args.name)
    except pdf.BadOrder as problem:  # the two games seat different numbers, so say which
        raise Failure(f"{name}: {problem}") from None
