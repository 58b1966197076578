"""Causal networks of protein residues."""
