"""The tree of inequalities: `tree`."""
