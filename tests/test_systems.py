"""Systems as people type and paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactrec.errors import InputError
from exactrec.files.expressions import Parser, tokens
from exactrec.files.systems import parse_system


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
    assert [(each.line, each.sign) for each in found] == [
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
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        parse_system(f"x >= 0\n{line}")


@given(
    st.from_regex(
        r"[+-]?( ?([0-9]{1,3}(\.[0-9]{1,2}|/[1-9])? ?\*? ?)?[a-d][0-9]? ?[+-]){1,3} ?[0-9]?z",
        fullmatch=True,
    )
)
def test_the_short_cut_for_plain_lines_equals_the_parser(left):
    expected = {
        name: value for name, value in Parser(tokens(left)).whole().items() if value
    }
    assert parse_system(f"{left} >= 1").relations[0].terms == expected


PIECES = [*"xy012.,;/*^+-()[]<>=#\n e½²", ">=", "1e", "\\le", "x1", " = 0"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=16))
def test_noise_is_read_or_refused(pieces):
    try:
        assert parse_system("".join(pieces)).relations
    except InputError as error:
        assert str(error)
