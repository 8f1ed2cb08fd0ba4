"""Seeded problems, and real tables."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

# Points, and their labels 0 and 1.
Labelled = tuple[np.ndarray, np.ndarray]

# The tables that scikit-learn ships, each with the class to set against the rest.
_SHIPPED = {
    "iris": (load_iris, 1),
    "wdbc": (load_breast_cancer, 1),
    "digits": (load_digits, 8),
}


def planted(
    size: int,
    width: int,
    seed: int,
    *,
    flipped: float = 0,
    places: int = 3,
    gap: float = 0,
) -> Labelled:
    """Normal points on the two sides of a random plane, at least `gap` from it.

    The share `flipped` of them get the wrong label.
    """
    random = np.random.default_rng([seed, size, width])
    points = random.normal(size=(size, width))
    normal = random.normal(size=width)
    normal /= np.linalg.norm(normal)
    sides = np.sign(points @ normal - 0.1)
    points = (points + gap * sides[:, None] * normal).round(places)
    labels = (points @ normal > 0.1) ^ (random.random(size) < flipped)
    return points, labels.astype(int)


def awkward(size: int, width: int, seed: int, flipped: float = 0) -> Labelled:
    """Correlated columns on scales from 10⁻³ to 10³, with all seventeen digits."""
    points, labels = planted(size, width, seed, flipped=flipped, places=20, gap=0.05)
    scales = 10.0 ** np.random.default_rng(seed).uniform(-3, 3, width)
    return (points + 2 * points[:, :1]) * scales, labels


def real(folder: Path | None) -> Iterator[tuple[str, Labelled]]:
    """The tables that scikit-learn ships, and those of two classes in a folder.

    A file has a header, and its labels come last.
    """
    for name, (load, positive) in _SHIPPED.items():
        points, labels = load(return_X_y=True)
        yield name, (points, (labels == positive).astype(int))
    paths = sorted(folder.glob("*.csv")) if folder else []
    for path in paths:
        _, *rows = csv.reader(path.read_text().splitlines())
        labels = np.array([row[-1] for row in rows])
        if path.stem not in _SHIPPED and len(set(labels)) == 2:
            points = np.array([row[:-1] for row in rows], float)
            yield path.stem, (points, (labels == labels[0]).astype(int))


def save(name: str, points: Any, labels: Iterable[int]) -> None:
    """Write a table as a CSV file without a header."""
    rows = np.asarray(points).tolist()
    with open(name, "w") as file:
        for point, label in zip(rows, labels, strict=True):
            print(",".join(map(str, [*point, label])), file=file)


def _relation(terms: Iterable[tuple[int, int]], sense: str, bound: int) -> str:
    return " ".join(f"{a:+}*x{j}" for j, a in terms) + f" {sense} {bound}"


def system(size: int, width: int, seed: int, *, terms: int, solvable: bool) -> str:
    """Relations around a planted non-negative point.

    A system beyond classroom size has equations and upper bounds too.
    """
    random = Random(f"{seed} {size} {width}")
    large = width > 10
    point = [random.randint(0, 9) for _ in range(width)]
    lines = []
    # The sum of about half of the relations, with its bound last.
    total = [0] * (width + 1)
    for _ in range(size):
        row = {
            j: random.choice((-1, 1)) * random.randint(1, 99 if large else 9)
            for j in random.sample(range(width), terms)
        }
        equation = large and random.random() < 0.3
        room = 0 if equation else random.randint(0, 9)
        bound = sum(a * point[j] for j, a in row.items()) - room
        lines.append(_relation(row.items(), "=" if equation else ">=", bound))
        if not total[-1] or random.random() < 0.5:
            for j, a in [*row.items(), (-1, bound)]:
                total[j] += a
    if not solvable:
        lines.append(_relation(enumerate(total[:-1]), "<=", total[-1] - 1))
    if large:
        lines += [f"x{j} <= 20" for j in range(0, width, 3)]
    return "\n".join(lines + [f"x{j} >= 0" for j in range(width)])
