"""Linear independence of integer rows. Rows that are independent modulo a prime are independent."""

_PRIMES = (1_073_741_789, 2**61 - 1, 2**127 - 1)


def _independent(rows: list[dict[int, int]], prime: int) -> bool:
    reduced: dict[
        int, dict[int, int]
    ] = {}  # by pivot, in which each row is 1 and every later row 0
    for given in sorted(rows, key=len):
        row = dict(given)
        for pivot, earlier in reduced.items():
            if pivot in row and (factor := row.pop(pivot) % prime):
                for column, value in earlier.items():
                    row[column] = row.get(column, 0) - factor * value
        row = {column: value for column, value in row.items() if value % prime}
        if not row:
            return False
        pivot, value = row.popitem()
        inverse = pow(value, -1, prime)
        reduced[pivot] = {
            column: value * inverse % prime for column, value in row.items()
        }
    return True


def independent(rows: list[dict[int, int]]) -> bool:
    """Whether rows, given as their entries by column, are shown to be independent."""
    return any(_independent(rows, prime) for prime in _PRIMES)
