"""The two ways in which a call can fail."""


def flag(option: str) -> str:
    """An option's name as the command line spells it."""
    return "--" + option.replace("_", "-")


class InputError(ValueError):
    """Bad input. The message names the place, the offending text and the cause.

    Where one option is at fault, `option` is its name, so that each interface can
    point to it in its own way. The message then begins with its flag.
    """

    def __init__(self, cause: str, *, option: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.option = cause, option

    def __str__(self) -> str:
        return f"{flag(self.option)}: {self.cause}" if self.option else self.cause


class CheckError(RuntimeError):
    """The checker rejected what a method found, so no answer is given."""


def quoted(text: object, most: int = 60) -> str:
    """Quote offending text, shortened and with control characters made visible."""
    spelled = str(text)
    return repr(spelled if len(spelled) <= most else spelled[: most - 1] + "…")
