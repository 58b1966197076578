# The PDZ study of Dannenberg (2021), section 6.2. docs/case-studies.md compares the results.
# Missing inputs are downloaded, as listed in data/sources.tsv.

alignment: data/pdz/al_pdz.free
structure: data/pdz/1BE9.pdb
site: 372
# The positions that Lockless and Ranganathan (1999, Science 286:295) found strongly coupled to 372.
highlight: 322,325,329,330,347,353,362,376,380,386

coupling: counts
alpha: 0.0003
repair: weakest_first
resamples: 0 # as in the thesis; set 100 to see how little of this graph is stable

analyses:
  pdz_majority:
    description: The PDZ study of Dannenberg (2021), with the majority rule.
    colliders: majority
    published: {variables: 92, samples: 460, edges: 120, directed: 108, conflict: 8}
  pdz_conservative:
    description: The PDZ study of Dannenberg (2021), with the conservative rule.
    colliders: conservative
    published: {variables: 92, samples: 460, edges: 120, directed: 22, conflict: 0}
