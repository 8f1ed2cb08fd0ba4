"""Changing a true record into a forgery."""


def forged(record, changes):
    """A field is a dotted path. A function in place of a value is given the old one."""
    for path, value in changes.items():
        *way, last = (int(part) if part.isdigit() else part for part in path.split("."))
        place = record
        for part in way:
            place = place[part]
        place[last] = value(place[last]) if callable(value) else value
    return record


def first(count):
    return lambda items: items[:count]


def again(items):
    return [*items, items[-1]]


def turned(items):
    return items[::-1]
