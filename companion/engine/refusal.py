"""How the rules say no: a stable code with values, which `i18n` puts into words."""


class Refusal(Exception):
    """Something that the rules or a limit forbid.

    `index` is that of the entry at fault, once a replay has found it.
    """

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
        self.index: int | None = None


class Premature(Refusal):
    """A finish without a reason. It lapses when an undo or correction takes the reason away."""


def require_between(number: int, least: int, most: int, code: str) -> None:
    if not least <= number <= most:
        raise Refusal(code, least=least, most=most)
