"""Variants for a class, diagnosis, marking and LMS export."""
