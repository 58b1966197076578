# The libraries of every job, for `snakemake --sdm conda`. allodag itself comes from the copy that runs the workflow.
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - biopython >=1.85
  - charset-normalizer >=3.3
  - filelock >=3.15
  - jinja2 >=3.1
  - matplotlib-base >=3.9
  - networkx >=3.3
  - numba >=0.61
  - numpy >=2.0
  - openpyxl >=3.1
  - pandas >=2.2
  - pillow >=10.1
  - platformdirs >=4
  - pooch >=1.8
  - py3dmol >=2.4
  - pyyaml >=6.0
  - scipy >=1.13
  - threadpoolctl >=3.5
  - tqdm >=4.66
  - xopen >=2.0
  - pip
  - pip:
      - infomap>=2.16,<3
      - pygraphviz>=2.0
      - pynmrstar>=3.3
