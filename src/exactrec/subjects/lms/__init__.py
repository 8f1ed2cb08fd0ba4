"""The Widrow–Hoff rule of least mean squares: `lms`."""
