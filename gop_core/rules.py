"""Birth and survival rules, read as people write them."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

RULES: Mapping[str, str] = MappingProxyType(
    {
        "life": "B3/S23",
        "highlife": "B36/S23",
        "day-and-night": "B3678/S34678",
        "seeds": "B2/S",
        "maze": "B3/S12345",
        "mazectric": "B3/S1234",
        "coral": "B3/S45678",
        "diamoeba": "B35678/S5678",
        "anneal": "B4678/S35678",
        "morley": "B368/S245",
        "2x2": "B36/S125",
        "walled-cities": "B45678/S2345",
        "coagulations": "B378/S235678",
        "stains": "B3678/S235678",
        "life-without-death": "B3/S012345678",
        "replicator": "B1357/S1357",
    }
)

_BIRTH, _SURVIVAL = r"(?P<birth>\d*)", r"(?P<survival>\d*)"
_SPELLINGS = (
    f"b{_BIRTH}[/_]?s{_SURVIVAL}",
    f"s{_SURVIVAL}[/_]?b{_BIRTH}",
    f"{_SURVIVAL}/{_BIRTH}",
)
_OTHER_FAMILIES = {
    "a Generations": r"[bs]?\d*/[bs]?\d*/[cg]?\d+|g\d+/?b\d*/?s\d*|b\d*/?s\d*[cg]\d+",
    "a hexagonal": r"[bs\d][-/bsomp\d]*h",
    "a von Neumann": r"[bs\d][/bs\d]*v",
    "an isotropic non-totalistic": r"(?=.*\d-?[aceijknqrtwyz])[bs\d][-/bs\daceijknqrtwyz]*",
    "a Larger than Life": r"r\d+,c\d+,.*",
}


class Rule(NamedTuple):
    """The numbers of live neighbors with which a cell is born, and with which it survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in self)
        return f"B{birth}/S{survival}"


def parse_rule(text: str) -> Rule:
    """Read a name from `RULES`, or birth and survival counts in any usual spelling.

    >>> [str(parse_rule(text)) for text in ("HighLife", "b36s23", "S23/B36", "23/36")]
    ['B36/S23', 'B36/S23', 'B36/S23', 'B36/S23']
    """
    if not isinstance(text, str):
        raise TypeError(f"rule must be text such as 'B3/S23', not {type(text).__name__}")
    compact = "".join(_NAMED.get(letters(text), text).lower().split())
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, compact, re.ASCII):
            if "9" in compact:
                raise ValueError(f"rule {text!r} counts to 9, but a cell has only 8 neighbors")
            return Rule(frozenset(map(int, match["birth"])), frozenset(map(int, match["survival"])))
    for family, spelling in _OTHER_FAMILIES.items():
        if re.fullmatch(spelling, compact):
            raise ValueError(f"{text!r} is {family} rule; only rules like B3/S23 can be run")
    raise ValueError(f"unknown rule {text!r}: write it like B3/S23, or use {', '.join(RULES)}")


def letters(name: str) -> str:
    """What is left of a name however it is typed: 'Day & Night' is 'dayandnight'."""
    return re.sub(r"[\s_'-]", "", name.lower().replace("&", "and"))


_NAMED = {letters(name): rule for name, rule in RULES.items()}
