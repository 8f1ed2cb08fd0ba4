"""What a key prints is true.

Each test reads the words and numbers of the finished document, and works them out
again in plain fractions from the problem as it was given.
"""

import itertools
import operator
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.figure import Figure as Canvas
from strategies import (
    HOMEWORK,
    XOR,
    dot,
    inseparable,
    separable,
    small,
    systems,
    trainings,
)
from test_documents import document

import exactrec
from exactrec.documents import document as parts

RELATIONS = {
    "=": operator.eq,
    "≥": operator.ge,
    "≤": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
TIED = [(2, 2), (1, -2), (-2, 2), (-1, 1)], [0, 1, 0, 1]
TWO_MARGINS = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]
VECTOR = r"(\([^()]*\))"


def value(printed, **names):
    """A printed number, vector or sum of products. An unknown name is an error."""
    text = printed.replace("−", "-").replace("·", "*").replace("²", "**2")
    text = re.sub(r"(?<=[\d)])(?=[a-zA-Zε(])|(?<=[hM])(?=[hM(])", "*", text)
    text = re.sub(r"(?<![\w.])\d+(\.\d+)?", r"number('\g<0>')", text)
    return eval(text.strip(), {"__builtins__": {}, "number": Fraction}, names)


def vector(printed):
    return tuple(map(value, printed.strip("() ").split(", ")))


def worked(printed, **names):
    """The common value of every side of `a = b = c`."""
    (common,) = {value(side, **names) for side in printed.split(" = ")}
    return common


def holds(left, test, **names):
    """Whether a value passes a printed test such as `≥ 0`."""
    relation, right = test.strip().split(" ", 1)
    return RELATIONS[relation](left, value(right, **names))


def combined(weights, vectors):
    return tuple(dot(weights, column) for column in zip(*vectors, strict=True))


class Key:
    """A document as its reader has it: text, tables and lists of formulas."""

    def __init__(self, result, **options):
        self.blocks = document(result, **options).blocks
        lines = []
        for block in self.blocks:
            if isinstance(block, parts.Paragraph | parts.Heading):
                lines.append(block.text)
            elif isinstance(block, parts.Answer):
                lines += block.lines
            elif isinstance(block, parts.Display):
                lines.append(block.math)
        self.text = "\n".join(map(parts.plain, lines))

    def find(self, pattern):
        return re.search(pattern, self.text, re.M)[1]

    def of_kind(self, kind):
        return [block for block in self.blocks if isinstance(block, kind)]

    def tables(self, column):
        """Each table that has this column, as rows by their columns' titles."""
        for table in self.of_kind(parts.Grid):
            titles = [parts.plain(title).strip() for title in table.header]
            if column in titles:
                yield [
                    dict(zip(titles, map(parts.plain, row), strict=True))
                    for row in table.rows
                ]

    def table(self, column):
        (only,) = self.tables(column)
        return only

    def margin_squared(self):
        """γ², once its rounded root has been tested."""
        squared = value(self.find(r"γ² = ([\d/.]+)"))
        root = Fraction(self.find(r"γ ≈ ([\d.e+−]*\d)").replace("−", "-"))
        assert abs(root**2 / squared - 1) < Fraction(1, 10**4)
        return squared


class StatedRule:
    """The perceptron's conventions, as docs/conventions.md states them."""

    def __init__(self, points, labels, options):
        usual = {"bias": "first", "bias_input": 1, "at_zero": "mistake", "rate": 1}
        usual |= {"margin": 0, "threshold": 0, "multiclass": None, "update": "label"}
        vars(self).update(usual | {"schedule": "cyclic"} | options)
        before = [self.bias_input] if self.bias == "first" else []
        after = [self.bias_input] if self.bias == "last" else []
        self.inputs = [(*before, *point, *after) for point in points]
        self.labels = list(map(str, labels))
        self.classes = list(dict.fromkeys(self.labels))
        gain = max(labels) - min(labels) if self.update == "error" else 1
        self.step = self.rate * gain

    def sign(self, index):
        return 1 if self.multiclass or self.labels[index] == "1" else -1

    def signed(self, index, rival=None):
        """z, with the classes' places side by side under a multi-class rule."""
        if rival is None:
            return tuple(self.sign(index) * x for x in self.inputs[index])
        ways = {self.labels[index]: 1, rival: -1}
        return tuple(
            ways.get(label, 0) * x for label in self.classes for x in self.inputs[index]
        )

    def rivals(self, index):
        others = [label for label in self.classes if label != self.labels[index]]
        return others if self.multiclass else [None]

    def lead(self, weights, index, rival):
        score = dot(weights, self.signed(index, rival))
        return score - self.sign(index) * self.threshold

    def least_lead(self, weights, index):
        return min(self.lead(weights, index, rival) for rival in self.rivals(index))

    def passes(self, lead, index):
        if lead != self.margin:
            return lead > self.margin
        side = "positive" if self.sign(index) > 0 else "negative"
        return self.at_zero in ("correct", side)

    def right(self, weights, index):
        return self.passes(self.least_lead(weights, index), index)

    def scores(self, weights, index):
        point = self.inputs[index]
        return tuple(
            dot(weights[first : first + len(point)], point) - self.threshold
            for first in range(0, len(weights), len(point))
        )

    def correction(self, weights, index):
        """What a mistake adds to the weights, for a step of 1."""
        if not self.multiclass:
            return self.signed(index)
        leads = {
            rival: self.lead(weights, index, rival) for rival in self.rivals(index)
        }
        lowered = {
            "top-rival": [min(leads, key=leads.get)],
            "violators": [r for r in leads if not self.passes(leads[r], index)],
            "all-others": leads,
        }[self.multiclass]
        ways = dict.fromkeys(lowered, -1) | {self.labels[index]: 1}
        return tuple(
            ways.get(label, 0) * x for label in self.classes for x in self.inputs[index]
        )


def flat(printed):
    return sum(map(vector, printed.split("; ")), ())


def printed_scores(cell):
    return tuple(map(worked, cell.split(", ")))


def replay(key, rule):
    """Test each row of the steps, and return the last weights and the updates."""
    weights, updates, due = flat(key.find(r"from w = (.*) at the rate")), 0, []
    for row in key.table("New weights"):
        if row["Result"]:
            index = int(row["Pattern"]) - 1
            assert vector(row["Input"]) == rule.inputs[index]
            assert printed_scores(row["Score"]) == rule.scores(weights, index)
            assert row["Result"].startswith("right") == rule.right(weights, index)
            tie = rule.least_lead(weights, index) == rule.margin
            assert ("tie" in row["Result"]) == tie
            if not rule.right(weights, index):
                due.append(rule.correction(weights, index))
        if row["New weights"]:
            weights = combined([1, *[rule.step] * len(due)], [weights, *due])
            updates, due = updates + 1, []
            assert (flat(row["New weights"]), int(row["Update"])) == (weights, updates)
    assert not due
    return weights, updates


def verify_answer(key, rule, weights, points):
    named = re.findall(r"w\d = (\S+) \(", key.text)
    assert tuple(map(value, named)) == weights
    if rule.multiclass or "no boundary" in key.text:
        return
    assert vector(key.find(f"^w = {VECTOR}")) == weights
    verify_boundary(
        key.find("Boundary: (.*)"),
        points,
        [rule.scores(weights, index)[0] for index in range(len(points))],
    )


def verify_boundary(printed, points, scores):
    """The equation's two sides differ by one multiple of the score at every point."""
    left, right = printed.split(" ≈")[0].split(" = ")
    gaps = []
    for point in points:
        names = {f"x{j}": x for j, x in enumerate(point, 1)} | {"x": point[0]}
        gaps.append(value(left, **names) - value(right))
    assert [gap == 0 for gap in gaps] == [score == 0 for score in scores]
    assert len({s / gap for s, gap in zip(scores, gaps, strict=True) if gap}) <= 1


def verify_hand_check(key, rule, weights):
    rows = key.table("Holds")
    assert [row["Class"] for row in rows] == rule.labels
    for index, row in enumerate(rows):
        assert printed_scores(row["Score"]) == rule.scores(weights, index)
        tested = worked(row.get("Lead", row["Score"]))
        assert tested == rule.sign(index) * rule.least_lead(weights, index)
        assert holds(tested, row["Must be"]) == rule.right(weights, index)
        assert row["Holds"] == ("yes" if rule.right(weights, index) else "no")
    clean = all(row["Holds"] == "yes" for row in rows)
    if re.search("^(Converged|Stalled)", key.text, re.M):
        assert clean


def shares(key, rule, column):
    """The weights in a column, with the signed pattern of each."""
    rows = key.table(column)
    signed = [rule.signed(int(row["Pattern"]) - 1, row.get("Rival")) for row in rows]
    weights = [value(row[column]) for row in rows]
    assert min(weights) > 0
    return weights, signed


def verify_obstruction(key, rule):
    weights, signed = shares(key, rule, "λ")
    assert not any(combined(weights, signed))
    signs = [rule.sign(int(row["Pattern"]) - 1) for row in key.table("λ")]
    assert -rule.threshold * dot(weights, signs) <= 0
    for display in key.of_kind(parts.Display):
        assert not any(mixture(display))


def mixture(display):
    """The value of a printed weighted sum of vectors, which must be as stated."""
    left, right = display.math.text.split(" = ")
    weights, vectors = zip(*(t.split("·") for t in left.split(" + ")), strict=True)
    total = combined(list(map(value, weights)), map(vector, vectors))
    assert total == vector(right)
    return total


def verify_bound(key, rule, updates):
    u = vector(key.find(f"is u = {VECTOR}"))
    every = [
        rule.signed(index, rival)
        for index in range(len(rule.inputs))
        for rival in rule.rivals(index)
    ]
    assert min(dot(u, z) for z in every) == 1
    duals, signed = shares(key, rule, "α")
    assert "u = Σαz and Σα = ‖u‖² = 1/γ²" in key.text
    assert u == combined(duals, signed)
    assert sum(duals) == dot(u, u) == 1 / key.margin_squared()
    if rule.multiclass in ("violators", "all-others"):
        assert "obey" not in key.text and "gives no bound" in key.text
        return

    radius_squared = value(key.find(r"R² = ([\d/.]*\d)"))
    assert radius_squared == max(dot(z, z) for z in every)
    assert value(key.find(r"With h = (\S+)")) == rule.step
    growth = key.find(r"\(u·v \+ hM\)² ≤ ‖u‖²\(‖v‖² \+ M\((.*)\)\)\.")
    growth = value(growth.replace("R²", "·r"), h=rule.step, r=radius_squared)
    start = flat(key.find(r"from w = (.*) at the rate"))

    def allowed(count):
        reach = (dot(u, start) + rule.step * count) ** 2
        return reach <= dot(u, u) * (dot(start, start) + count * growth)

    bound = int(key.find(r"the bound is (\d+)"))
    assert allowed(updates) and allowed(bound) and not allowed(bound + 1)
    assert int(key.find(r"The run made (\d+)")) == updates


def verify_training(points, labels, options):
    result = exactrec.train(points, labels, positive=positive(options), **options)
    key, rule = Key(result), StatedRule(points, labels, options)
    weights, updates = replay(key, rule)
    assert int(key.find(r"after (\d+) update")) == updates
    verify_answer(key, rule, weights, points)
    verify_hand_check(key, rule, weights)
    if "not separable" in key.text:
        verify_obstruction(key, rule)
    elif "No bound is given" not in key.text:
        verify_bound(key, rule, updates)


def positive(options):
    return None if options.get("multiclass") else 1


@given(trainings(small).filter(lambda case: len(case[0][0]) < 3))
def test_a_key_of_train_is_true(case):
    verify_training(*case[:2], case[2] | {"max_passes": 6})


@pytest.mark.parametrize("at_zero", ["mistake", "positive", "negative", "correct"])
@pytest.mark.parametrize("bias", ["first", "last", "none"])
def test_a_key_with_ties_is_true_under_every_convention(bias, at_zero):
    choices = {
        "update": ["label", "error"],
        "schedule": ["cyclic", "batch", "restart"],
        "margin": [0, 1],
        "threshold": [0, 1, -1],
    }
    for chosen in itertools.product(*choices.values()):
        options = dict(zip(choices, chosen, strict=True))
        verify_training(
            *TIED, options | {"bias": bias, "at_zero": at_zero, "max_passes": 12}
        )


@pytest.mark.parametrize("multiclass", ["top-rival", "violators", "all-others"])
def test_a_key_of_several_classes_is_true_under_every_convention(multiclass):
    choices = {
        "at_zero": ["mistake", "correct"],
        "schedule": ["cyclic", "batch", "restart"],
        "margin": [0, 1],
    }
    for chosen in itertools.product(*choices.values()):
        options = dict(zip(choices, chosen, strict=True))
        options |= {"multiclass": multiclass, "max_passes": 12}
        verify_training([(0, 1), (1, 0), (-1, -1), (2, 0)], [0, 1, 2, 1], options)


def test_a_run_that_converges_on_a_tie_passes_its_check_by_hand():
    key = Key(exactrec.train(*TIED, bias="last", update="error", at_zero="positive"))
    last = key.table("Holds")[-1]
    assert "Converged" in key.text
    assert (worked(last["Score"]), last["Must be"], last["Holds"]) == (0, "≥ 0", "yes")


def test_without_a_bias_the_verdict_says_so():
    assert exactrec.separate([1, 2], [0, 1]).status == "separable"
    key = Key(exactrec.train([1, 2], [0, 1], bias="none"))
    assert "Without a bias the data are not separable" in key.text


def test_the_two_margins_have_two_names():
    trained = Key(exactrec.train(*TWO_MARGINS)).text
    separated = Key(exactrec.separate(*TWO_MARGINS, margin=True)).text
    assert "margin through the origin has γ² = 2/9" in trained
    assert "geometric margin: γ² = 2," in separated
    assert "maximum margin" not in trained


@given(separable(tiny=False))
@example((TWO_MARGINS[0], [1, 1, 0]))
def test_a_key_with_a_plane_is_true(case):
    points, labels = case
    key = Key(exactrec.separate(*case, positive=1, margin=True))
    signs = [2 * label - 1 for label in labels]
    w = tuple(map(value, re.findall(r"w\d = (\S+) \(", key.text)))
    u = vector(key.find(f"The plane u = {VECTOR}"))
    boundaries = re.findall("Boundary: (.*)", key.text)
    for index, (name, plane) in enumerate({"w": w, "u": u}.items()):
        scores = [dot(plane, (1, *point)) for point in points]
        column = f"Score under {name}"
        assert [worked(row[column]) for row in key.table(column)] == scores
        assert min(map(operator.mul, signs, scores)) > 0
        if index < len(boundaries):  # a long u is left out of the box
            verify_boundary(boundaries[index], points, scores)

    v = vector(key.find(f"normal v = {VECTOR}"))
    duals = [0] * len(points)
    for row in key.table("α"):
        duals[int(row["Pattern"]) - 1] = value(row["α"])
    leads = list(map(operator.mul, signs, scores))
    assert min(leads) == 1 and min(duals) >= 0
    assert dot(duals, leads) == sum(duals)  # so each dual's pattern has the lead 1
    assert "v = Σαyx, Σαy = 0 and Σα = ‖v‖² = 1/γ²" in key.text
    assert v == u[1:] == combined(list(map(operator.mul, duals, signs)), points)
    assert dot(duals, signs) == 0
    assert sum(duals) == dot(v, v) == 1 / key.margin_squared()


@given(inseparable())
def test_a_key_with_a_common_point_is_true(case):
    key = Key(exactrec.separate(*case))
    common = vector(key.find(f"hold the point {VECTOR}"))
    for label in (0, 1):
        rows = [row for row in key.table("Convex weight") if row["Class"] == str(label)]
        chosen = [int(row["Pattern"]) - 1 for row in rows]
        weights = [value(row["Convex weight"]) for row in rows]
        assert {case[1][index] for index in chosen} == {label}
        assert sum(weights) == 1 and min(weights) > 0
        assert combined(weights, [case[0][index] for index in chosen]) == common
    assert list(map(mixture, key.of_kind(parts.Display))) == [common, common]


def slack(line, **names):
    """The left side of a printed relation less its right side."""
    right = line.right.text.strip().split(" ", 1)[1]
    return value(line.left.text, **names) - value(right, **names)


def verify_substitutions(key, names):
    """At one point, each row keeps its slack through every substitution.

    The point is carried along: each substitution gives its new variable a value.
    """
    slacks = {}
    for block in key.blocks:
        if isinstance(block, parts.Display):
            old, right = block.math.text.split(" = ")
            (new,) = set(re.findall(r"d\d+", right)) - set(names)
            at_zero, at_one = (value(right, **names, **{new: d}) for d in (0, 1))
            names[new] = (names.pop(old) - at_zero) / (at_one - at_zero)
        elif isinstance(block, parts.Equations):
            for line in block.lines:
                if line.tag and line.tag.text.startswith("["):
                    row, now = line.tag.text.split()[0], slack(line, **names)
                    assert slacks.setdefault(row, now) == now


def verify_back_substitution(key, solution):
    names = dict.fromkeys(key.find("so put (.*) = 0").split(" = "), 0)
    if "holds with ε" in key.text:
        names["ε"] = value(key.find(r"holds with ε = (.*)\."))
    for line in key.of_kind(parts.Equations)[-1].lines:
        names[line.left.text] = worked(line.right.text.removeprefix(" = "), **names)
    assert solution.items() <= names.items()


def verify_contradiction(rows, problem, point):
    """Each row is a multiple of its line, and the rows add up to something false."""
    *used, total = rows
    lefts, rights = [], []
    for row in used:
        relation, right = row[""].split()
        times = value(row["Times"])
        lefts.append(value(row["Gives"], **point))
        rights.append(value(right))
        assert any(
            times * slack(line, **point) == lefts[-1] - rights[-1]
            and follows(line.right.text.split()[0], times) == relation
            for line in problem
            if line.tag.text == f"({row['Line']})"
        )
    relations = {row[""].split()[0] for row in used}
    relation, right = total[""].split()
    assert relation == next(sign for sign in ">≥=" if sign in relations)
    assert (sum(lefts), sum(rights)) == (value(total["Gives"]), value(right))
    assert not holds(sum(lefts), total[""])


def follows(relation, times):
    turned = {"≤": "≥", "≥": "≤", "<": ">", ">": "<", "=": "="}
    return relation if times > 0 else turned[relation]


@given(
    systems(small),
    st.sampled_from(["least-index", "first", "largest", "fast"]),
    st.booleans(),
)
def test_a_key_of_solve_is_true(lines, rule, exclude):
    key = Key(exactrec.solve(lines, rule=rule, exclude=exclude))
    problem = key.of_kind(parts.Equations)[0].lines
    # Large coprime coordinates, at which different small linear forms differ.
    point = {f"x{j}": Fraction(1009**j, 997) for j in range(1, 5)}
    verify_substitutions(key, point | {"ε": Fraction(1, 10007)})
    sums = list(key.tables("Times"))
    assert bool(sums) == ("Infeasible" in key.text)
    for rows in sums:
        verify_contradiction(rows, problem, point)
    if "Solution:" not in key.text:
        assert sums
        return

    pairs = re.findall(r"(x\d) = ([^,]+)", key.find("Solution: (.*)"))
    solution = {name: value(number) for name, number in pairs}
    if "so put" in key.text:
        verify_back_substitution(key, solution)
    true = [
        (line.tag.text, value(line.left.text, **solution), line.right.text.strip())
        for line in problem
    ]
    rows = key.table("Left side")
    assert len(rows) == len(problem) - len(sums)
    for row in rows:
        left = worked(row["Left side"])
        assert (f"({row['Line']})", left, row["Must be"]) in true
        assert holds(left, row["Must be"])


def blank_rows(result, **options):
    (table,) = (
        t for t in Key(result, sheet=True, **options).of_kind(parts.Grid) if t.form
    )
    return len(table.rows)


@pytest.mark.parametrize("schedule", ["cyclic", "batch", "restart"])
@pytest.mark.parametrize("updates_only", [False, True])
def test_a_sheet_holds_the_work_and_does_not_tell_its_length(schedule, updates_only):
    lengths, works = set(), set()
    for slope in range(-30, 3):
        result = exactrec.train(*HOMEWORK, start=(2, slope), schedule=schedule)
        work = len(Key(result, updates_only=updates_only).table("New weights"))
        assert blank_rows(result, updates_only=updates_only) >= work
        works.add(work)
        lengths.add(blank_rows(result, updates_only=updates_only))
    assert lengths <= {30, 60, 120, 240, 480, 960}
    assert len(works) > 2 * len(lengths)


def test_other_sheets_hold_their_work():
    line = list(range(30))
    assert blank_rows(exactrec.separate(line, [x > 9 for x in line])) >= 30
    assert blank_rows(exactrec.tree(line, [x % 2 for x in line])) >= 29
    steps = exactrec.solve([f"x >= {x}" for x in range(1, 9)])
    assert blank_rows(steps) >= 8 * len(steps.steps) > 42


def test_the_sheets_of_a_class_are_alike_and_hold_the_longest_work(run):
    Path("roster.csv").write_text("student\n" + "\n".join("abcdefgh"))
    words = ["--seed", "s", "-o", "week", "--format", "md", "--patterns", "16"]
    variants = run("assign", "roster.csv", *words, "--json").json["variants"]
    works = [
        variant["key"]["passes"] * len(variant["key"]["problem"]["points"])
        for variant in variants
    ]
    (length,) = {
        len(re.findall(r"^\|[ \xa0|]+\|$", sheet.read_text("utf-8"), re.M))
        for sheet in Path("week/sheets").glob("*.md")
    }
    assert min(works) <= 60 < max(works) <= length


@pytest.mark.parametrize("case", [TWO_MARGINS, XOR], ids=["separable", "inseparable"])
def test_a_sheet_asks_for_the_margin_whatever_the_answer(case):
    for asked in (False, True):
        sheet = Key(exactrec.separate(*case, margin=asked), sheet=True)
        assert ("geometric margin" in sheet.text) == asked


def regions_under_markers(result, name):
    """For each class, its markers' colour and the colours of the ground under them."""
    (figure,) = (f for f in Key(result).of_kind(parts.Figure) if f.name == name)
    canvas = Canvas()
    figure.draw(canvas)
    axes, found = canvas.axes[0], {}
    for markers in axes.collections:
        grounds = {
            to_hex(region.get_facecolor())
            for region in axes.patches
            for point in markers.get_offsets()
            if region.get_path().contains_point(point)
        }
        found[markers.get_label()] = (to_hex(markers.get_facecolor()[0]), grounds)
    return found


@pytest.mark.parametrize("labels", [[0, 0, 1, 1], [1, 1, 0, 0]])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("train", "classes"),
        ("train", "weights"),
        ("separate", "classes"),
        ("tree", "regions"),
    ],
)
def test_the_positive_class_is_blue_on_blue_whichever_comes_first(
    command, name, labels
):
    result = getattr(exactrec, command)([-2, -1, 1, 2], labels, positive=1)
    found = regions_under_markers(result, name)
    assert found["1"] == ("#1f5fa8", {"#dce6f2"})
    assert found["0"][0] == "#ffffff" and found["0"][1] <= {"#ffffff"}


def test_each_of_several_classes_has_a_ground_of_its_own():
    corners = [(2, 0), (1, 2), (-1, 2), (-2, 0), (-1, -2), (1, -2)]
    found = regions_under_markers(exactrec.train(corners, list("abcdef")), "classes")
    markers, grounds = zip(*found.values(), strict=True)
    assert len(set(markers)) == len(set.union(*grounds)) == 6
