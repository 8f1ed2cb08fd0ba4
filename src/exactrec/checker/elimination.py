"""Checks `solve`: first the answer, which needs no steps, then each recorded step."""

from fractions import Fraction
from operator import mul
from typing import Any

from exactrec.checker.records import Findings, Record, count, listed, number, require
from exactrec.checker.relations import StatedSystem

Numbers = list[Any]  # Fractions, among which 0 and 1 may be plain integers.
_FREE = -1  # In a basis: the column still holds a free unknown.
_MOST_CELLS = 2 * 10**9
_ALWAYS_ENDS = {"least-index": True, "fast": True, "first": False, "largest": False}


def numbers(row: Record, constant: str = "bound") -> Numbers:
    """The coefficients, the constant and the ε of an inequality or a substitution."""
    return [*map(number, [*listed(row["coefficients"]), row[constant], row["epsilon"]])]


def origins(system: StatedSystem) -> list[tuple[int, bool]]:
    """Each row's relation, and whether it is negated. Sign rows come last."""
    rows = []
    for index, (_, terms, sense, _, sign) in enumerate(system.relations):
        ways = [False, True] if sense == "=" else ["<" in sense]
        rows += [(min(terms) if sign else -1, index, negated) for negated in ways]
    return [(index, negated) for _, index, negated in sorted(rows)]


def back_substituted(steps: list[Record], width: int, epsilon: Any) -> list[Numbers]:
    """The variables before each step and after the last, where all are put to 0."""
    values = [[0] * width]
    tail = [1, 0 if epsilon is None else number(epsilon)]  # For the constant and ε.
    for step in reversed(steps):
        values.append(list(values[-1]))
        if step["column"] is not None:
            nine = numbers(step["substitution"], "constant")
            values[-1][step["column"] - 1] = sum(map(mul, nine, values[-1] + tail))
    return values[::-1]


class WholeSystem:
    """Rows (a, b, e) for a·x ≥ b + e·ε in the current variables, with a tiny ε > 0."""

    def __init__(self, system: StatedSystem, rule: str) -> None:
        self.rule, self.origins, width = rule, origins(system), len(system.columns)
        self.basis = [_FREE] * width  # The row that each column's variable comes from.
        self.rows: list[Numbers] = []
        self.stuck: dict[int, int] = {}  # The row of each relation found stuck.
        for index, negated in self.origins:
            _, terms, sense, bound, sign = system.relations[index]
            if sign and self.basis[min(terms)] == _FREE:
                self.basis[min(terms)] = len(self.rows)
            row: Numbers = [terms.get(j, 0) for j in range(width)]
            row += [bound, int(sense in ("<", ">"))]
            self.rows.append([-a for a in row] if negated and sense == "=" else row)

    def choice(self) -> tuple[int, int | None] | None:
        """The rule's residual and column. With no usable column, it cannot hold."""
        kept = (i for i, (own, _) in enumerate(self.origins) if own not in self.stuck)
        residuals = (i for i in kept if self.rows[i][-2:] > [0, 0])
        if self.rule == "largest":
            row = max(residuals, key=lambda i: self.rows[i][-2:], default=None)
        else:
            row = next(residuals, None)
        if row is None:
            return None
        a, basis = self.rows[row], self.basis
        usable = [j for j, i in enumerate(basis) if a[j] > 0 or (a[j] and i == _FREE)]
        sizes = [-abs(value) for value in a]
        rank = {"least-index": basis, "first": range(len(a)), "largest": sizes}
        return row, min(usable, key=rank[self.rule].__getitem__, default=None)

    def substitute(self, row: int, column: int) -> Numbers:
        """Make substitution (9), xⱼ = (b + e·ε − Σ aᵢ·xᵢ) / aⱼ ± d, and return it."""
        pivot = self.rows[row][column]
        change = [-a / pivot for a in self.rows[row]]
        change[column] = pivot / abs(pivot)
        for old in self.rows:
            if old[column]:
                factor, old[column] = old[column], 0
                pairs = zip(old, change, strict=True)
                old[:] = [a + factor * c if c else a for a, c in pairs]
        self.basis[column] = row
        return [*change[:-2], -change[-2], -change[-1]]

    def state(self) -> Any:
        """All that later choices depend on, so that a return to it proves a cycle.

        The basis fixes the system up to a positive scale for each variable. Only
        `largest` sees those scales, and even it sees no factor common to them all.
        """
        columns = enumerate(self.basis)
        scales = [1 if i == _FREE else self.rows[i][j] for j, i in columns]
        ratios = [Fraction(s) / scales[0] for s in scales if self.rule == "largest"]
        return list(self.basis), len(self.stuck), ratios

    def check_step(self, step: Record, name: str) -> None:
        """Test a recorded step, and make it."""
        row = count(step["row"], 1) - 1
        column = None if step["column"] is None else count(step["column"], 1) - 1
        same = self.choice() == (row, column)
        require(same, "wrong-pivot", f"{name} is not the rule's choice")
        same = numbers(step["residual"]) == self.rows[row]
        require(same, "wrong-residual", f"{name} misstates its residual")
        if column is None:
            bare = step["substitution"] is None and step["system"] is None
            require(bare, "wrong-step", f"{name} cannot substitute")
            self.stuck[self.origins[row][0]] = row
            return
        same = numbers(step["substitution"], "constant") == self.substitute(row, column)
        require(same, "wrong-substitution", f"{name} is not equation (9)")
        if step["system"] is not None:
            same = [*map(numbers, listed(step["system"]))] == self.rows
            require(same, "wrong-system", f"the system after {name} is another")


def _check_steps(record: Record, system: StatedSystem) -> None:
    """Replay the steps, and test that they lead to the end that is stated."""
    steps, solution, width = record["steps"], record["solution"], len(system.columns)
    cells = len(system.relations) * width * (1 + len(listed(steps)))
    require(cells <= _MOST_CELLS, "too-long", "the steps are too many to replay")
    current, states = WholeSystem(system, record["rule"]), []
    for at, step in enumerate(steps, 1):
        ended = current.stuck and record["excluded"] is None
        require(not ended, "wrong-step", "the run goes on after a contradiction")
        states.append(current.state())
        current.check_step(step, f"step {at}")
    if record["rule"] == "least-index":
        bases = [(frozenset(b), n) for b, n, _ in [*states, current.state()]]
        require(len(set(bases)) == len(bases), "repeated-basis", "a basis comes back")

    if record["status"] == "cycles":
        returns = states[count(record["cycle_start"], 1, len(steps)) - 1]
        require(returns == current.state(), "wrong-cycle", "the run does not return")
    if record["status"] in ("cycles", "stopped"):
        unfinished = current.choice() and record["complete"]
        require(unfinished, "wrong-status", "the steps leave no run unfinished")
    elif record["complete"] and solution is None:
        require(current.stuck, "wrong-step", "the steps reach no contradiction")
    elif record["complete"]:
        dropped = [found["relation"] - 1 for found in record["exclusions"]]
        ended = current.choice() is None and list(current.stuck) == dropped
        require(ended, "wrong-step", "the steps do not reach the end that is stated")
        reached = back_substituted(steps, width, record["epsilon"])[0]
        same = reached == [number(solution[name]) for name in system.columns]
        require(same, "wrong-solution", "the steps lead to another solution")


def _check_answer(record: Record, system: StatedSystem, findings: Findings) -> None:
    """Test the exclusions, the conflict and the solution."""
    solution, dropped = record["solution"], system.excluded(record)
    if record["conflict"] is None:
        bare = record["multipliers"] is record["witnesses"] is None and not dropped
        require(bare, "wrong-status", "there is a certificate for no conflict")
    else:
        system.check_conflict(record)
        findings.verified += ["multipliers", "irreducible"]
        findings.verified += ["exclusions"] if dropped else []
    due = record["conflict"] is None or record["excluded"] is not None
    require(due == (solution is not None), "wrong-status", "a solution is amiss")
    strict = due and any(relation.sense in ("<", ">") for relation in system.relations)
    fits = number(record["epsilon"]) > 0 if strict else record["epsilon"] is None
    require(fits, "malformed", "ε does not fit the relations")
    if due:
        named = solution.keys() == system.columns.keys()
        require(named, "wrong-solution", "the solution has other unknowns")
        kept = sorted(set(range(len(system.relations))) - set(dropped))
        broken = system.broken(solution, [system.relations[index] for index in kept])
        require(not broken, "wrong-solution", f"it breaks the lines {broken[:9]}")
        findings.verified.append("solution")


def check_solve(record: Record, findings: Findings) -> None:
    system, status = StatedSystem(record["problem"]), record["status"]
    decided = "feasible" if record["conflict"] is None else "infeasible"
    gave_up = not _ALWAYS_ENDS[record["rule"]] and status in ("cycles", "stopped")
    require(status == decided or gave_up, "wrong-status", "the status is not proved")
    agree = (record["cycle_start"] is not None) == (status == "cycles")
    require(agree, "wrong-cycle", "the status and the cycle disagree")
    rows = [(count(r["relation"], 1) - 1, r["negated"]) for r in listed(record["rows"])]
    require(rows == origins(system), "wrong-rows", "this is not the paper's form")
    _check_answer(record, system, findings)

    require(type(record["complete"]) is bool, "malformed", "`complete` is no boolean")
    if record["rule"] == "fast":
        bare = record["steps"] == [] and not record["complete"]
        require(bare, "wrong-step", "the rule `fast` records no steps")
        return
    _check_steps(record, system)
    findings.verified += ["substitutions"] if record["steps"] else []
    findings.verified += ["basis-cycle"] if status == "cycles" else []
    findings.unverified += [] if record["complete"] else ["later-substitutions"]
