"""Models that choose the level of PC's tests from the size of the problem."""

import math

SMALLEST_ALPHA = 1e-300


def published_alpha(variables: int, samples: int, degree: float) -> float:
    """Equations 5.2 and 5.4 of Dannenberg (2021). They were fitted on at most 60 variables."""
    exponent = 0.0034 * variables - 0.081 * degree + 0.10 * math.log10(samples) + 0.08
    return max(10 ** -(10**exponent), SMALLEST_ALPHA)
