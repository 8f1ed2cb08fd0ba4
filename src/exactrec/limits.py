"""The sizes past which input is refused."""

DIGITS = 1_000
"""Digits in one number of a problem. Numbers in results may be far longer."""

EXPONENT = 1_000
"""Magnitude of the exponent in `1e-3`."""

NESTING = 50
"""Depth of brackets in a line of a system."""

ROWS = 5_000_000
"""Rows of a table."""

COLUMNS = 5_000
"""Features of a table, or unknowns of a system."""

CELLS = 50_000_000
"""Numbers in a table, or in the inequalities made from a problem."""

RELATIONS = 200_000
"""Relations of a system."""

CLASSES = 100
"""Distinct labels."""

STUDENTS = 20_000
"""Rows of a roster or of an answers table."""

STEPS = 100_000
"""Updates that a run may be asked to record."""

RUNS = 100_000
"""Runs of a sweep."""

FACTOR_COLUMNS = 1_000
"""Features of a table whose factors are wanted."""

FACTOR_DENOMINATOR = 2_000
"""Digits in the common denominator of such a table."""

FACTOR_DIGITS = 100_000_000
"""Digits in the exact weights of all factors, taking each to be as long as the last."""

FILE_BYTES = 1_000_000_000
"""Size of a table or a result."""

SYSTEM_BYTES = 50_000_000
"""Size of a system."""

SETTINGS_BYTES = 100_000
"""Size of a settings file."""

LINE = 6_000_000
"""Characters in one line of a table or a system."""

SHEET_BYTES = 300_000_000
"""Size of a workbook once it is unpacked."""

SHEET_CELLS = 5_000_000
"""Cells of a worksheet, with the empty ones before the end of each row."""

WORKED_DIGITS = 20_000
"""Digits of a number made while reading: a row's common denominator, or a coefficient that is multiplied out."""

TABLE_DIGITS = 2_000_000_000
"""Digits in a table once each row is over its common denominator."""

COMMON_DIGITS = 1_000_000_000
"""Digits in a table over one denominator for all its rows, as `train` and `factors` need it."""
