"""What the methods return: frozen dataclasses, each with its problem, answer and certificate."""
