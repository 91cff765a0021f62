"""Every text of the source and the templates that is there to be translated."""

from pathlib import Path

from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parents[2]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def source_texts():
    """Each text, or pair of singular and plural, with the first file that has it."""
    found = {}
    for folder, pattern, method in [
        ("companion", "**.py", "python"),
        ("templates", "**.html", "jinja2.ext:babel_extract"),
    ]:
        options = {pattern: {"silent": "false"}}
        for name, _line, text, *_rest in extract_from_dir(
            ROOT / folder, [(pattern, method)], options, KEYWORDS
        ):
            found.setdefault(text, f"{folder}/{name}")
    return found
