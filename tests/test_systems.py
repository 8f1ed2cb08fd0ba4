"""Systems as people type and paste them."""

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactrec.errors import InputError
from exactrec.files.systems import parse_system
from exactrec.files.systems.expressions import Parser, tokens
from exactrec.files.systems.symbolic import system_of


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2x + 3(y − 1) ≥ 4", "2*x + 3*y >= 7"),
        ("3/4*x < y  # a remark", "0.75x - y < 0"),
        ("x₁ ≦ ２", "x1 <= 2"),
        ("0,5x => 1", "1/2x >= 1"),
        ("x == 2^3", "x = 8"),
        ("1) E + I \\le N", "E + I - N <= 0"),
    ],
)
def test_a_relation_as_on_paper(typed, plain):
    assert parse_system(typed).relations == parse_system(plain).relations


def test_chains_lists_and_signs():
    found = parse_system("0 <= x <= 1\n\ny, z >= 0\n2z >= 0").relations
    assert [(row.line, row.sign) for row in found] == [
        (1, False),
        (1, False),
        (3, True),
        (3, True),
        (4, False),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x*y >= 1", "not linear"),
        ("x^2 >= 1", "not linear"),
        ("1/x >= 1", "not linear"),
        ("x/0 >= 1", "divides by zero"),
        ("x + y", "there is no"),
        ("x != 1", "not equal"),
        ("x >= 1,234", "ambiguous"),
        ("x >= 1 2", "missing before"),
        ("(x >= 1", "never closed"),
        ("__import__('os').system('true') >= 0", "not linear"),
        ("(" * 99 + "x" + ")" * 99 + " >= 0", "nested"),
        ("x >= 9^9^9^9", "exponent"),
    ],
)
def test_a_faulty_line_is_named(line, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}") as caught:
        parse_system(f"x >= 0\n{line}", "a.txt")
    assert caught.value.line == 2


@given(
    st.from_regex(
        r"[+-]?( ?([0-9]{1,3}(\.[0-9]{1,2}|/[1-9])? ?\*? ?)?"
        r"[a-d][0-9] ?[+-]){1,3} ?[0-9]?z",
        fullmatch=True,
    )
)
def test_the_short_cut_for_plain_lines_equals_the_parser(left):
    expected = {
        name: value for name, value in Parser(tokens(left)).whole().items() if value
    }
    assert parse_system(f"{left} >= 1").relations[0].terms == expected


PIECES = [*"xy012.,:;/*^+-()[]{}<>=#&\n e½²①∀", ">=", "1e", "x1", " = 0", "..."]
PIECES += ["\\le", "\\frac", "\\\\", "xj", "j=1", "(1)", "unknowns:", " and "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=16))
def test_noise_is_read_or_refused(pieces):
    try:
        assert parse_system("".join(pieces)).relations
    except InputError as error:
        assert str(error)


def meaning(text):
    """The relations without their lines, in names without underscores."""
    return [
        (
            {name.replace("_", ""): value for name, value in row.terms.items()},
            row.sense,
            row.bound,
        )
        for row in parse_system(text).relations
    ]


SUM = "x1 + x2 + x3 <= 5\n"

# Each clean text, with the ways in which people write it.
SAME = {
    "x >= 4\n-x + y <= 7": [
        "① x >= 4\n② -x + y <= 7",
        "x≧4…①\nーx＋y≦7・・・②",
        "①x≧4 ②－x＋y≦7",
        "(1) x >= 4\n(2) -x + y <= 7",
        "（１）ｘ≧４\n（２）ーｘ＋ｙ≦７",
        "[1] x >= 4\n[2] -x + y <= 7",
        "x >= 4 (1)\n-x + y <= 7 (2)",
        "x >= 4, (3.1)\n-x + y <= 7. (3.2)",
        "x >= 4 ... (8)\n-x + y <= 7 --- (3)",
        "(1) x >= 4, (2) -x + y <= 7",
        "1.x >= 4\n2.-x + y <= 7",
        "1. x >= 4\n2. -x + y <= 7",
        "1)x >= 4; 2)-x + y <= 7.",
        "а) x >= 4\nб) -x + y <= 7",
        "(i) x >= 4\n(ii) -x + y <= 7",
        "x >= 4 (a)\n-x + y <= 7 (b)",
        "x≧4 －（１）\nーx＋y≦7 －（２）",
        "x>=4 ─(1)\n-x+y<=7 ─(2)",
        "x>=4-(1)\n-x+y<=7-(2)",
        "x >= 4 - (1)\n-x + y <= 7 - (2)",
        "x>=4 ー①\n-x+y<=7 ー②",
        "1\tx >= 4\n2\t-x + y <= 7",
        "x \\ge 4 % labour\n-x + y \\le 7 \\\\ % 5 hours",
        "• x >= 4\n• -x + y <= 7",
        "c1: x >= 4\nRaw material: -x + y <= 7",
        "制約1：x≧4\n制約2：ーx＋y≦7",
        "x >= 4 and -x + y <= 7",
        "x >= 4 и -x + y <= 7",
        "x≧4かつーx＋y≦7",
        "(x >= 4) && (-x + y <= 7)",
        "x >= 4 & -x + y <= 7",
        "x ≥ 4 ∧ —x + y ≤ 7",
        "s.t. x >= 4\nwhere -x + y <= 7",
        "Subject to:\nx >= 4,\n-x + y <= 7.",
        "при ограничениях\nx >= 4\nпри -x + y <= 7",
        "{x >= 4, -x + y <= 7}",
        "⎧ x >= 4\n⎨\n⎩ -x + y <= 7",
        "x => 4\n-х + y =< 7",
        r"$x \geqslant 4$, $-x + y \leqq 7$",
        r"\[\left\{\begin{array}{rcl} x &\ge& 4\\ -x + y &\le& 7\end{array}\right.\]",
        r"\begin{align*} x &\ge 4 \tag{3} \\[2pt] -x + y &\le 7 \label{b}\end{align*}",
        r"\text{s.t.}\quad x \ge 4 \quad -x + y \le 7",
        r"\begin{cases} x \ge 4 & (1) \\ -x + y \le 7 & (2) \end{cases}",
    ],
    SUM + "x1, x2, x3 >= 0": [
        SUM + "xj >= 0, j=1,2,3",
        SUM + "x_i ≥ 0 (i = 1..3)",
        SUM + "xⱼ ≥ 0 ∀j",
        SUM + "∀j: xj >= 0",
        SUM + "xj >= 0 for all j",
        SUM + "xj >= 0 for j = 1, ..., n",
        SUM + "xj >= 0, 1 <= j <= 3",
        SUM + "xi≧0（i＝1，2，3）",
        SUM + r"x_j \ge 0, \quad j = \overline{1,3}",
        SUM + r"x_{j} \ge 0 \quad \forall j \in \{1, 2, 3\}",
        SUM + "x1,...,x3 >= 0",
        SUM + "x1,2,3>=0",
        SUM + "x₁,₂,₃ ≥ 0",
        SUM + r"x_{1,2,3}\ge 0",
        SUM + "xj≥0\nj=1,2,3",
        SUM + "x_i >= 0,\n(i = 1..3)",
        SUM + "x₁, x₂, …, xₙ ≥ 0",
        SUM + "x_1, х2, x₃ >= 0",
        "x1 + ... + x3 <= 5\nx1, x2, x3 >= 0",
    ],
    "x11, x12, x21, x22 >= 0": ["x_{ij} >= 0, i = 1,2; j = 1,2"],
    "2x + y <= 4\n3x >= 1": ["1\t2x+y<=4\n2\t3x>=1", "2\tx\t+\ty\t<=\t4\n3\tx\t>=\t1"],
    "0 <= x <= 1\n0 <= y <= 1": ["0≤x≤1,0≤y≤1", "0<=x<=1,0<=y<=1,0"],
    "3/2x >= 1\n5/2x <= 3\n7/2y <= 9": ["1.5x>=1\n2.5x<=3\n3.5y<=9"],
    "6/5x <= 950\n1/2x >= 1": ["1.200x <= 950\n0.5x >= 1", "1.2x <= 950\n0.500x >= 1"],
    "5/4x + y <= 2": ["1.250x + y <= 2"],
    "9/8x + y <= 100": ["1.125x + y <= 100"],
    "-x + y <= 4\n-x >= 1\nx + 2y >= 3": [
        "- x + y <= 4\n- x >= 1\nx + 2y >= 3",
        "- x+y<=4\n- x>=1\nx+2y>=3",
    ],
    "-x + 2y >= 1\nx, y >= 0": ["- x + 2y >= 1\nx, y >= 0"],
    "3/2x <= 1200000": [
        "1½x <= 1,200,000",
        "1,5x <= 1 200 000",
        "1.5x <= $1.2e6",
        r"\dfrac{3}{2}\cdot x \le 1\,200\,000",
        r"\frac{\frac{6}{2}x}{2} \le 1{,}2 \times 10^{6}",
        r"\frac32 x \le 12·10⁵",
        "3{x - (x/2)} <= 1200000",
    ],
}


@pytest.mark.parametrize(
    ("pasted", "clean"), [(text, clean) for clean in SAME for text in SAME[clean]]
)
def test_pasted_text_means_the_clean_system(pasted, clean):
    assert meaning(pasted) == meaning(clean)


REFUSED = {
    "general index": [
        SUM + "0 <= x_{1,2}",
        "x + y < 0\nx_i >= 0",
        SUM + "xj >= 0",
        SUM + "x_i >= 0\ni = 1",
    ],
    "a comma may list": [SUM + "x1,3 >= 0", SUM + "x3,4 >= 0"],
    "list or a range": [SUM + "xj >= 0, j = 1,3"],
    "which numbers": ["x1, x3, ..., x9 >= 0", "xj >= 0 for all j"],
    "not filled in": ["2 x1 + ... + x4 <= 1", "x <= 0.333..."],
    "whole vector": [SUM + "x >= 0", SUM + "X >= 0"],
    "factor or the line's number": [
        "(4) x >= 1",
        "5.x >= 1",
        "x <= 3 (2)",
        "x <= 4 -(1)",
        "x <= 4 -(3)\ny <= 5 -(4)",
        "3\tx>=2\n4\tx<=3",
    ],
    "numbers or coefficients": [
        "1.1 x >= 2\n1.2 x <= 3",
        "1 x >= 2\n2 x <= 3",
        "1 – x+y<=4\n2 – x>=5",
        "1- x+y<=4\n2- x>=5",
        "1-x+y<=4\n2-x>=5\n3-y>=0",
        "1.2x >= 1\n2.3y >= 1\n3.4x < 9",
    ],
    "bullet": [
        "- x >= 2\n- x <= 3",
        "- x + y <= 4\n- x >= 1\nx, y >= 0",
        "- x+y<=4\n- x>=1\n- y >= 0",
    ],
    "several unknowns": [
        SUM + f"{word}≧0" for word in ["各変数", "全ての変数", "переменные", "vars"]
    ],
    "all the unknowns": [SUM + "amounts >= 0", SUM + "生産量≧0"],
    "in digits": [
        f"x <= {word}\nx >= 200" for word in ["約100", "USD100", "百", "ten", "сто"]
    ],
    "'x⁺' is not a name": ["x⁺ - x⁻ >= 1"],
    "divide": ["x : 2 >= 1", "x:2 >= y", "2x : 3 >= 1", "6:2 >= x", "u: v > 1\nu < 0"],
    "product": ["x1x2 >= 1", "xy >= 1", "ax >= 1\nx <= 0", "x_1x_2 > 1", "πr > 1"],
    "power": ["x² >= 1", "2ˣ >= 1", "x^{2} >= 1"],
    "unit": [
        "x <= 100 руб",
        "x≦100円",
        "x <= 5m",
        "3 kg + x <= 9",
        "x <= 4 -(a)",
        "x >= 2(a)",
        "x >= 2 -- note",
        "x >= 1е3",
        "x <= 5 t",
        "x + 2 kg <= 5 kg",
        "x <= 40 (labour)",
        "x <= 40 — сырьё",
        "x <= 3 €",
    ],
    "0.05": ["x <= 5%"],
    "another case": ["x + y >= 2\nX <= 0", "x >= 1\nχ <= 0"],
    "objective": ["max z = 3x + y", "F = 3x + y → min", "最大化 z = x"],
    "whole numbers": ["x integer", "x >= 0, целые", "x≧0 整数"],
    "choice": ["x < 0 or x > 1", "x<0またはx>1", "x < 0 || x > 1", "x < 0 или x > 1"],
    "condition": ["x >= 1 if y >= 0", "x >= 1 при y >= 0"],
    "function": ["sin x >= 0", "x <= sqrt2", "lnx >= 1"],
    "constant": ["x <= 2pi", r"x \le \pi", "x <= 2e"],
    "one number": ["2e1 + 3e2 >= 1", "x >= 2e3\ne3 <= 1"],
    "thousands": [
        "0,5x <= 1.200",
        "x <= 1.200\nx >= 950",
        "x <= 1.234\nx >= 950",
        "2.500x+1.200y<=15.000\nx>=950",
    ],
    "mixed number": ["x <= 1 1/2", r"x \le 1\frac{1}{2}"],
    "recurring": ["0,(3)x >= 1", "0.1(6)x >= 1"],
    "no gaps": ["x <= 2_000"],
    "may end inside": ["x >= 0 y >= 0", "x>=1,2y>=3", "x = 1 -x + y = 2"],
    "implies": ["x >= 1 => y >= 2"],
    "word together": ["xは >= 0", "x一1 >= 0"],
    "TeX command": [r"\sum_j x_j \le 1"],
    "not among": ["unknowns: x\nx <= y"],
    "MPS": ["NAME a\nROWS\n N c\nCOLUMNS\n x c 1\nENDATA"],
    "CPLEX LP": ["\\ a model\nMinimize\n obj: x\nSubject To\n c1: x >= 1\nEnd"],
    "lp_solve LP": ["/* a model */\nmax: 3x;\nc1: x <= 4;", "min: ;\nx <= -1;"],
    "cdd": ["H-representation\nbegin\n1 2 rational\n1 -1\nend"],
}


@pytest.mark.parametrize(
    ("text", "cause"), [(text, cause) for cause in REFUSED for text in REFUSED[cause]]
)
def test_text_with_two_readings_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_system(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("E + I = 3\nlambda = N", "E I lambda N"),
        ("2 apples + 3 pears <= 10\ncost <= 2 apples", "apples cost pears"),
        ("x = 2t\ny = 3t", "t x y"),
        ("a + b + c + d + 2e <= 1", "a b c d e"),
        ("x + y <= 4\nprofit = 3", "profit x y"),
        ("a+b+e<=3\na-e>=1", "a b e"),
        ("変数1 + 変数2 <= 3", "変数1 変数2"),
        ("3 >= コーヒー①", "コーヒー"),
        ("x_{1,1} + x_{1,2} <= 3\nx_{1,2} >= 0", "x_1_1 x_1_2"),
        ("ケーキ + コーヒー <= 3", "ケーキ コーヒー"),
        ("х = 2у", "у х"),
        ("x_A + x_B <= total", "total x_A x_B"),
        ("c1: 0 <= x <= 1", "x"),
        ("1.5x >= 1\n2.5x <= 9", "x"),
        ("r >= 2\nR <= 1\nunknowns: r, R", "R r"),
        ("unknowns: x, y, xy, max, kg\nmax - xy <= 5 kg", "kg max x xy y"),
        ("unknowns: x1, ..., x3\nxj >= 0 ∀j", "x1 x2 x3"),
    ],
)
def test_names_that_are_meant_as_unknowns(text, names):
    assert parse_system(text).variables == tuple(names.split())


def test_lines_are_those_of_the_file():
    text = "\\begin{cases}\nx_j \\ge 0, j = 1,2 \\\\\n\nx_1 + x_2 < 0\n\\end{cases}"
    rows = parse_system(text).relations
    assert [(row.line, row.sign) for row in rows] == [(2, True), (2, True), (4, False)]


def test_symbols_are_beyond_doubt_but_lines_beside_them_are_not():
    small, capital = sympy.symbols("r R")
    system = system_of(["r + R <= 9", small >= 2, capital <= 1])
    assert [row.line for row in system.relations] == [1, 2, 3]
    with pytest.raises(InputError, match=r"line 2: 'kg' may be a unit"):
        system_of([small >= 2, "r <= 5 kg"])
