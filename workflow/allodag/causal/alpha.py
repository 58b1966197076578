"""Models that choose the level of PC's tests from the size of the problem."""

import json
import math
from functools import cache
from pathlib import Path

SMALLEST_ALPHA = 1e-300
COEFFICIENTS = Path(__file__).with_name("alpha_coefficients.json")


def published_alpha(variables: int, samples: int, degree: float) -> float:
    """Equations 5.2 and 5.4 of Dannenberg (2021). They were fitted on at most 60 variables."""
    exponent = 0.0034 * variables - 0.081 * degree + 0.10 * math.log10(samples) + 0.08
    return max(10 ** -(10**exponent), SMALLEST_ALPHA)


def fitted_alpha(variables: int, samples: int, degree: float) -> float:
    """The alpha that brings PC nearest to the true graph in simulation, for this expected degree."""
    coefficients = _shipped()
    terms = {"constant": 1, "variables": math.log(variables), "samples": math.log(samples)}
    terms["degree"] = math.log(min(degree, 6))
    log_odds = sum(coefficients[name] * value for name, value in terms.items())
    return 1 / (1 + math.exp(-min(log_odds, 0)))


@cache
def _shipped() -> dict[str, float]:
    return json.loads(COEFFICIENTS.read_text())
