"""The rules and the printables as plain files, which need neither Python nor a script."""

from collections.abc import Iterator
from itertools import chain, product

from flask import Flask
from markupsafe import Markup

from companion import pdf
from companion.i18n import LANGUAGES, in_language, language
from companion.pdf.options import PAPERS
from companion.pocket.build.packs import Files
from companion.rulebook import topics
from companion.web.play.game_pages import PAGES
from companion.web.reference.lookup import Table

STYLES = ("colours", "base", "controls", "rules")


def files(app: Flask, static: Files) -> Files:
    """Below reference/<language>/: rules.html, print.html and the PDFs."""
    own = (pages.styles_everywhere + pages.drawing_styles for pages in PAGES.values())
    names = chain(STYLES, *own)
    style = b"".join(static[f"css/{name}.css"] for name in names) + static["pocket/reference.css"]
    site: Files = {}
    for code in LANGUAGES:
        with in_language(code):
            folder = dict(_in_one_language(app, Markup(style.decode())))
        site |= {f"reference/{code}/{name}": data for name, data in folder.items()}
    return site


def _in_one_language(app: Flask, style: Markup) -> Iterator[tuple[str, bytes]]:
    links: dict[str, dict[str, str]] = {}
    for name, printable in pdf.PRINTABLES.items():
        links[name] = {}
        for label, own in _variants(printable):
            stem = links[name][label] = "-".join([name, *own.values(), language.get()])
            for paper in PAPERS:
                yield f"{stem}-{paper}.pdf", pdf.render(name, pdf.Options(paper, own=own))
    values = {"printables": pdf.PRINTABLES, "links": links, "papers": PAPERS, "style": style}
    rules = {"topics": topics(language.get(), None, None), "table": Table(None), "found": None}
    for page in "rules.html", "print.html":
        template = app.jinja_env.get_template(f"pocket/reference/{page}")
        yield page, template.render(page=page, **values, **rules).encode()


def _variants(printable: pdf.Printable) -> Iterator[tuple[str, dict[str, str]]]:
    """Each way to set its own options, with a label. Without any there is one way, unlabelled."""
    options = printable.own
    for choices in product(*(option.choices for option in options.values())):
        own = dict(zip(options, choices, strict=True))
        yield ", ".join(options[key].name_of(own[key]) for key in own), own
