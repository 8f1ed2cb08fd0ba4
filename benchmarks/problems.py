"""Seeded problems, and real tables."""

import csv
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, load_iris

Labelled = tuple[np.ndarray, np.ndarray]


def planted(
    size: int,
    width: int,
    seed: int,
    *,
    flipped: float = 0,
    places: int = 3,
    gap: float = 0,
) -> Labelled:
    """Normal points on two sides of a random plane, at least `gap` from it, with a share of the labels flipped."""
    random = np.random.default_rng([seed, size, width])
    points, normal = random.normal(size=(size, width)), random.normal(size=width)
    normal /= np.linalg.norm(normal)
    points = (points + gap * np.sign(points @ normal - 0.1)[:, None] * normal).round(
        places
    )
    return points, ((points @ normal > 0.1) ^ (random.random(size) < flipped)).astype(
        int
    )


def awkward(size: int, width: int, seed: int, flipped: float = 0) -> Labelled:
    """Correlated columns on scales from 10⁻³ to 10³, with all seventeen digits."""
    points, labels = planted(size, width, seed, flipped=flipped, places=20, gap=0.05)
    random = np.random.default_rng(seed)
    return (points + 2 * points[:, :1]) * 10.0 ** random.uniform(-3, 3, width), labels


def real(folder: Path | None) -> Iterator[tuple[str, Labelled]]:
    """Sets that scikit-learn ships, and the folder's two-class tables, with a header and the labels last."""
    known = {
        "iris": (load_iris, 1),
        "wdbc": (load_breast_cancer, 1),
        "digits": (load_digits, 8),
    }
    for name, (load, positive) in known.items():
        points, labels = load(return_X_y=True)
        yield name, (points, (labels == positive).astype(int))
    for path in sorted(folder.glob("*.csv")) if folder else ():
        _, *rows = csv.reader(path.read_text().splitlines())
        if path.stem not in known and len({row[-1] for row in rows}) == 2:
            yield (
                path.stem,
                (
                    np.array([r[:-1] for r in rows], float),
                    np.array([r[-1] == rows[0][-1] for r in rows], int),
                ),
            )


def system(size: int, width: int, seed: int, *, terms: int, solvable: bool) -> str:
    """Relations around a planted non-negative point. Beyond classroom size there are equations and upper bounds."""
    random, large = Random(f"{seed} {size} {width}"), width > 10
    point, lines, total = (
        [random.randint(0, 9) for _ in range(width)],
        [],
        [0] * (width + 1),
    )
    for _ in range(size):
        row = {
            j: random.choice((-1, 1)) * random.randint(1, 99 if large else 9)
            for j in random.sample(range(width), terms)
        }
        equation = large and random.random() < 0.3
        bound = sum(a * point[j] for j, a in row.items()) - (
            0 if equation else random.randint(0, 9)
        )
        lines.append(
            " ".join(f"{a:+}*x{j}" for j, a in row.items())
            + f" {'=' if equation else '>='} {bound}"
        )
        if not total[-1] or random.random() < 0.5:
            for j, a in [*row.items(), (-1, bound)]:
                total[j] += a
    if not solvable:
        lines.append(
            " ".join(f"{a:+}*x{j}" for j, a in enumerate(total[:-1]))
            + f" <= {total[-1] - 1}"
        )
    bounds = [f"x{j} <= 20" for j in range(0, width, 3) if large]
    return "\n".join([*lines, *bounds, *(f"x{j} >= 0" for j in range(width))])
