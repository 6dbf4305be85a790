import itertools

import numpy as np
import pytest
from hypothesis import given, settings

from gop_core import RULES, step
from gop_core.rules import parse_rule

import twin
from support import rules, same

# All 512 squares of 3x3 cells, side by side.
SQUARES = np.hstack(np.array(list(itertools.product([False, True], repeat=9))).reshape(-1, 3, 3))


@pytest.mark.parametrize(
    "text",
    ["B36/S23", "b36s23", "S23/B36", "23/36", " B63 / S32 ", "HighLife", "high life", "s23b36"],
)
def test_spellings(text):
    assert str(parse_rule(text)) == "B36/S23"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("Day & Night", "B3678/S34678"),
        ("DAY_AND_NIGHT", "B3678/S34678"),
    ],
)
def test_empty_halves_and_names(text, rule):
    assert str(parse_rule(text)) == rule


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("B2/S/C3", "Generations"),
        ("345/2/4", "Generations"),
        ("B2-a/S12", "isotropic"),
        ("B3/S2-i34q", "isotropic"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B39/S23", "8 neighbors"),
        ("brain", "unknown rule.*highlife"),
        ("", "unknown rule"),
    ],
)
def test_other_families_are_refused_by_name(text, word):
    with pytest.raises(ValueError, match=word):
        parse_rule(text)


@settings(max_examples=400)
@given(rules)
def test_any_rule_treats_every_neighborhood_rightly(rule):
    assert same(step(SQUARES, rule=rule), twin.step(SQUARES, 1, rule))


@pytest.mark.parametrize(
    "rule",
    [
        *RULES.values(),
        "B/S",
        "B012345678/S012345678",
        "B/S012345678",
        "B012345678/S",
        "B1357/S02468",
        "B047/S02567",
    ],
)
def test_named_and_extreme_rules(rule):
    assert same(step(SQUARES, 3, rule=rule, edges="dead"), twin.step(SQUARES, 3, rule, "dead"))
