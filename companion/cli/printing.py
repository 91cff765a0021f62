"""`companion print`: the printables as files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from companion import app, pdf  # noqa: F401 - app fills the list of printables
from companion.cli.output import warn
from companion.files import write_whole
from companion.i18n import LANGUAGES, in_language, shorten
from companion.pdf.names import misprinted
from companion.pdf.options import PAGES, PAPERS, SIZES, choose


@click.command("print", epilog=f"The names are {', '.join(pdf.PRINTABLES)}; all by default.")
@click.argument("printables", nargs=-1, metavar="[NAME]...")
@click.option("--lang", default="en", metavar="|".join(LANGUAGES))
@click.option("--paper", default="a4", metavar="|".join(PAPERS))
@click.option("--pages", default="1", metavar="N", help=f"In each file, up to {PAGES[-1]}.")
@click.option("--size", metavar="|".join(SIZES), help="Four pads or two cards to a page, or one.")
@click.option("--players", metavar="N", help="Mark only this player count on the pad and tracker.")
@click.option("--name", "names", multiple=True, help="A player's name; repeat it for each seat.")
@click.option("--out", type=Path, default=".", metavar="DIR")
def run(printables: Sequence[str], lang: str, names: Sequence[str], out: Path, **more: str) -> None:
    """Write score pads, coin trackers and reference cards as PDFs."""
    try:  # nothing is written unless every name and option is valid
        code = choose("lang", lang, LANGUAGES)
        wanted = {name: _read_options(name, more, names) for name in printables or pdf.PRINTABLES}
    except pdf.BadOption as problem:
        raise click.ClickException(str(problem)) from None
    folder = out.expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, options in wanted.items():
            with in_language(code):
                write_whole(folder / f"{name}.pdf", pdf.render(name, options))
            print(folder / f"{name}.pdf")
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        message = f"Cannot write to {folder} ({reason}); choose another with --out."
        raise click.ClickException(message) from None
    with in_language(code):
        changed = misprinted(max((options.names for options in wanted.values()), key=len))
    for typed, printed in changed:
        warning = (
            f"The font lacks characters of “{shorten(typed)}”, so it is printed as “{printed}”."
        )
        warn(f"Warning: {warning}")


run.params += [
    click.Option([f"--{key}"], metavar="|".join(option.choices), help="Where a printable has it.")
    for key, option in pdf.own_options().items()
]


def _read_options(name: str, typed: Mapping[str, str], names: Sequence[str]) -> pdf.Options:
    printable = pdf.find(name)
    try:
        return printable.read_options(typed, names)
    except pdf.BadOption as problem:  # the two games seat different numbers, so say which
        raise click.ClickException(f"{name}: {problem}") from None
