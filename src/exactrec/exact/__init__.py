"""Exact numbers, and the tables and systems that are made of them."""
