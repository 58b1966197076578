"""Simulations with a known truth: random DAGs, graph metrics and model fits."""
