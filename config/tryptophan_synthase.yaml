# Amide shifts of the alpha subunit of tryptophan synthase: six variants in four ligand states.
# Data: O'Rourke et al. (2019), Structure, doi:10.1016/j.str.2019.05.013. Missing inputs are downloaded.

name: tryptophan_synthase
description: Tryptophan synthase alpha subunit (O'Rourke et al. 2019), on the Salmonella homologue, PDB 7L03.
shifts: data/tryptophan_synthase/xpk
structure: data/tryptophan_synthase/7l03.cif
chain: A
site: 49,60 # the catalytic residues

missing: complete
alpha: published
degree: 5
