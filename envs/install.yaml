# An environment to install allodag into. Node.js lets the build embed 3Dmol.js, so that 3D views work offline.
#   conda env create --file envs/install.yaml && conda activate allodag && pip install -e .
name: allodag
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.14
  - nodejs
  - pip
