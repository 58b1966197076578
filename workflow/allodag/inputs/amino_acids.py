"""The alphabet of proteins."""

import numpy as np

AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"
GAP = len(AMINO_ACIDS)

# Frequencies in all proteins, from Lockless and Ranganathan (1999).
BACKGROUND = np.array(
    [
        *(0.072658, 0.024692, 0.050007, 0.061087, 0.041774, 0.071589, 0.023392),
        *(0.052691, 0.063923, 0.089093, 0.023150, 0.042931, 0.052228, 0.039871),
        *(0.052012, 0.073087, 0.055606, 0.063321, 0.012720, 0.032955),
    ]
)
