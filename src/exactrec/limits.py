"""The sizes past which input is refused. docs/formats.md lists every one."""

# Numbers
DIGITS = 1_000  # digits of a number in a problem
EXPONENT = 1_000  # size of an exponent, as in `1e-3`
WORKED_DIGITS = 20_000  # digits of a row's common denominator, or of a product

# Files
FILE_BYTES = 1_000_000_000  # bytes of a table or a result
SYSTEM_BYTES = 50_000_000  # bytes of a system
SETTINGS_BYTES = 100_000  # bytes of a course file
SHEET_BYTES = 300_000_000  # bytes of an unpacked workbook
SHEET_CELLS = 5_000_000  # cells of a worksheet
LINE = 6_000_000  # characters in a line

# Tables
ROWS = 5_000_000  # rows of a table
COLUMNS = 5_000  # features of a table, or unknowns of a system
CELLS = 50_000_000  # numbers in a table or a system, zeros included
CLASSES = 100  # classes
TABLE_DIGITS = 2_000_000_000  # digits of a table, each row over its denominator
COMMON_DIGITS = 1_000_000_000  # digits of a table over one denominator

# Systems
RELATIONS = 200_000  # relations of a system
SYSTEM_LINES = 1_000_000  # lines of a system
NESTING = 50  # depth of brackets, or of a course file's dotted keys
NAME = 255  # characters in the name of an unknown

# Commands
STUDENTS = 20_000  # rows of a roster or of an answers table
STEPS = 100_000  # recorded updates
RUNS = 100_000  # runs of a sweep
FACTOR_COLUMNS = 1_000  # features for `factors`
FACTOR_DENOMINATOR = 2_000  # digits of those features' common denominator
FACTOR_DIGITS = 100_000_000  # digits in the exact weights of all factors
POLYGON_POINTS = 10**1000  # N of `polygon`
CIRCLE_POINTS = 1_000  # points of `--circle`
