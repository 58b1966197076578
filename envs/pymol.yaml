channels:
  - conda-forge
dependencies:
  - python >=3.11
  - pymol-open-source >=3.0
