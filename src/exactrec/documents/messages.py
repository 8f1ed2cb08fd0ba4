"""The catalogue of messages, which each folder keeps in its own `messages.toml`.

A message is a table with its text in each language. Where the text depends on a
`count`, it has the forms `one` and `other`, and in Russian `few` and `many` too:

    ["train.updates"]
    en.one = "{count} update"
    en.other = "{count} updates"
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]

_parsed = cache(tomllib.loads)


@cache
def _sources() -> list[str]:
    return [path.read_text("utf-8") for path in _PACKAGE.rglob("messages.toml")]


@cache
def forms(key: str, lang: str) -> dict[str, str]:
    """A message by plural form. Only the file that holds it is parsed."""
    for source in _sources():
        if f'["{key}"]\n' in source:
            text = _parsed(source)[key][lang]
            return {"other": text} if isinstance(text, str) else text
    raise KeyError(key)


def catalogue(lang: str) -> dict[str, dict[str, str]]:
    """Every message of a language, by its key."""
    return {key: forms(key, lang) for source in _sources() for key in _parsed(source)}


def message(key: str, lang: str, count: Any = None) -> str:
    """A message in the form that goes with a count."""
    form = "other"
    if isinstance(count, int) and lang == "ru":
        last_digit = 0 if 11 <= count % 100 <= 14 else count % 10
        form = {1: "one", 2: "few", 3: "few", 4: "few"}.get(last_digit, "many")
    elif count == 1:
        form = "one"
    known = forms(key, lang)
    return known.get(form, known["other"])
