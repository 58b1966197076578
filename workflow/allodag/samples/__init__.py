"""From an input to a table of samples by variables."""
