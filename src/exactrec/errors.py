"""The two ways in which a call can fail."""


class InputError(ValueError):
    """Bad input. The message names the file or option, the line, the offending text and the cause."""


class CheckError(RuntimeError):
    """The checker rejected what a method found, so no answer is given."""


def quoted(text: object, most: int = 60) -> str:
    """Quote offending text for a message, shortened and with control characters made visible."""
    spelled = str(text)
    return repr(spelled if len(spelled) <= most else spelled[: most - 1] + "…")
