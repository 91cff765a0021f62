"""The coin tracker and the reference card."""

from typing import cast

from companion.pdf.options import Options
from companion.runes.rules.constants import DEFAULT_VARIANT, Variant


def variant_of(options: Options) -> Variant:
    return cast(Variant, options.own.get("variant", DEFAULT_VARIANT))
