"""Files to alignments, shifts, tables and structures, and the map from variables to residues."""
