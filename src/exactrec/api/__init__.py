"""The Python functions that mirror the commands."""
