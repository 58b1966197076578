"""Causal structure learning and effect estimation. It knows nothing of proteins or files."""
