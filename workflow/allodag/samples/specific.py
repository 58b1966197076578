"""Keep what is particular to one perturbation and one column. PC assumes that no hidden cause is shared."""

import numpy as np

# The spread that a column's own perturbations add, relative to that of its responses to the others.
_OWN_SPREAD = 1.5
_TINY = 1e-12
_BLOCK = 256


def specific_response(distances: np.ndarray, own_columns: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Turn squared Hellinger distances, perturbations by columns, into standardised responses, in place.

    A perturbation is an intervention on its own column, so that entry gets a set value, not a measured one.
    """
    rows, width = distances.shape
    own, own_count = (np.arange(rows), own_columns), np.bincount(own_columns, minlength=width)
    distances[own] = 0
    strength = distances.sum(axis=1) / (width - 1)
    distances *= _inverse(strength)[:, None]
    distances[own] = (distances.sum(axis=0) * _inverse(rows - own_count))[own_columns]
    _regress_out(distances, np.log(np.maximum(strength, _TINY)), shares * (1 - shares) * (strength > _TINY))
    distances[own] = 0
    distances *= _inverse(np.sqrt(np.einsum("ij,ij->j", distances, distances) / rows))
    _cap_components(distances)
    distances[own] = _OWN_SPREAD * np.sqrt(rows / own_count[own_columns])
    return distances


def _regress_out(responses: np.ndarray, covariate: np.ndarray, precision: np.ndarray) -> None:
    """Leave each column's weighted residuals, since columns saturate unequally as perturbations get stronger."""
    weights = np.sqrt(np.maximum(precision, 0))[:, None]
    design = np.column_stack([np.ones(len(covariate)), covariate]) * weights
    responses *= weights
    _subtract_product(responses, design, np.linalg.pinv(design) @ responses)


def _cap_components(responses: np.ndarray) -> None:
    """Shrink each principal component to the largest that noise gives (Marchenko and Pastur 1967).

    Larger ones are mostly subfamilies, whose many differences arose together by descent.
    """
    rows, width = responses.shape
    products = responses.T @ responses / rows
    variances, axes = np.linalg.eigh(products)
    cap = (1 + np.sqrt(width / rows)) ** 2
    large, varying = variances > cap, products.diagonal() > 0
    axes = axes[:, large] * varying[:, None]  # so that a column that never varies stays exactly 0
    _subtract_product(responses, responses @ axes * (1 - np.sqrt(cap / variances[large])), axes.T)
    if varying.any():
        responses *= np.sqrt(varying.sum() / np.minimum(variances, cap).sum())


def _subtract_product(responses: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    """In blocks, so that no second matrix of this size is needed."""
    for start in range(0, len(responses), _BLOCK):
        responses[start : start + _BLOCK] -= left[start : start + _BLOCK] @ right


def _inverse(values: np.ndarray) -> np.ndarray:
    return np.divide(1, values, out=np.zeros(len(values)), where=values > _TINY)
