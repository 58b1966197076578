"""The sizes that allodag accepts. docs/performance.md states them for users."""

MAX_ALIGNMENT_BYTES = 1_000_000_000
MAX_TABLE_BYTES = 500_000_000
MAX_STRUCTURE_BYTES = 200_000_000
MAX_SEQUENCES = 1_000_000
MAX_VARIABLES = 3_000

MIN_SEQUENCES = 50
MIN_SAMPLES = 7
MIN_VARIABLES = 2

SHIFT_MIN_VARIANCE = 0.01  # of the largest variance, unless min_variance is set

# Accepted, with a prominent warning.
FEW_EFFECTIVE_SEQUENCES = 200
FEW_SAMPLES = 10
