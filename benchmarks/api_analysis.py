"""The stages of an analysis through the Python API, up to stability: python api_analysis.py ALIGNMENT."""

import sys

import allodag

alignment = allodag.filter_alignment(allodag.read_alignment(sys.argv[1]))
samples = allodag.filter_variables(allodag.coupling(alignment)).samples
alpha = allodag.fitted_alpha(samples.shape[1], len(samples), 2)
network = allodag.repair(allodag.pc(samples, alpha))
allodag.ida(network)
allodag.resample(alignment, network, alpha)
