"""The level of PC's tests that a setting asks for."""

from allodag.causal.alpha import fitted_alpha, published_alpha

_MODELS = {"fitted": fitted_alpha, "published": published_alpha}


def choose_alpha(alpha: float | str, variables: int, samples: int, degree: float) -> float:
    return _MODELS[alpha](variables, samples, degree) if isinstance(alpha, str) else alpha
