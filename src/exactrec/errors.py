"""The two ways in which a call can fail."""


def flag(option: str) -> str:
    """An option's name as the command line spells it."""
    return "--" + option.replace("_", "-")


class InputError(ValueError):
    """Bad input. The message names the place, the offending text and the cause.

    Where one option is at fault, `option` is its name, so that each interface can
    point to it in its own way. The message then begins with its flag.

    Where one line of a file or one cell of a table is at fault, `line` and `column`
    are its place, counted from 1. The message names that place too.
    """

    def __init__(
        self,
        cause: str,
        *,
        option: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.option = cause, option
        self.line, self.column = line, column

    def reworded(self, cause: str) -> "InputError":
        """The error about the same option and place, in other words."""
        return InputError(cause, option=self.option, line=self.line, column=self.column)

    def __str__(self) -> str:
        return f"{flag(self.option)}: {self.cause}" if self.option else self.cause


class CheckError(RuntimeError):
    """The checker rejected what a method found, so no answer is given."""


def on_line(line: int, cause: str) -> InputError:
    """The error about one line of a file."""
    return InputError(f"line {line}: {cause}", line=line)


def refuse_over(count: float, most: int, whole: str, parts: str) -> None:
    """Refuse a count past its limit, as in "the table has more than 5 rows"."""
    if count > most:
        raise InputError(f"{whole} has more than {most:,} {parts}")


def quoted(text: object, most: int = 60) -> str:
    """Quote offending text, shortened and with control characters made visible."""
    spelled = str(text)
    return repr(spelled if len(spelled) <= most else spelled[: most - 1] + "…")
