"""Models that choose the level of PC's tests from the size of the problem."""

import json
import math
from functools import cache
from pathlib import Path

from allodag.errors import InputError

SMALLEST_ALPHA = 1e-300
SMALLEST_Z = 0.6745  # alpha 0.5
FITTED_DEGREES = 1, 6
COEFFICIENTS = Path(__file__).with_name("alpha_coefficients.json")  # written by the rule update_alpha_model


def published_alpha(variables: int, samples: int, degree: float) -> float:
    """Equations 5.2 and 5.4 of Dannenberg (2021). They were fitted on at most 60 variables."""
    exponent = 0.0034 * variables - 0.081 * degree + 0.10 * math.log10(samples) + 0.08
    return max(10 ** -(10**exponent), SMALLEST_ALPHA)


def fitted_alpha(variables: int, samples: int, degree: float) -> float:
    """The alpha that brings PC nearest to the true graph in simulation, for this expected degree.

    The tests' critical z is linear in the logarithms of the three: see docs/simulation-study.md.
    """
    terms = alpha_terms(variables, samples, degree)
    z = sum(coefficient * terms[name] for name, coefficient in _shipped_coefficients().items())
    return math.erfc(max(z, SMALLEST_Z) / math.sqrt(2))


def alpha_terms(variables: int, samples: int, degree: float) -> dict[str, float]:
    """What each coefficient of the fitted model multiplies."""
    if not (variables > 0 and samples > 0 and degree > 0):
        cause = f"There is no alpha for {variables} variables, {samples} samples and degree {degree}."
        raise InputError(None, cause, "Give three positive numbers.")
    # Past the fitted degrees alpha would go on loosening, and PC's work grows exponentially with it.
    degree = max(min(degree, variables - 1, FITTED_DEGREES[1]), FITTED_DEGREES[0])
    logs = {"variables": math.log(variables), "samples": math.log(samples), "degree": math.log(degree)}
    return {"constant": 1.0, **logs}


@cache
def _shipped_coefficients() -> dict[str, float]:
    return json.loads(COEFFICIENTS.read_text())
