# A smoke test of the simulation study. Its grids are too small to show anything.
#   snakemake --cores 2 --configfile config/study_tiny.yaml -- simulation_study
study:
  parts: 1
  variants: &small {variables: [7, 12], samples: [100, 1000], degrees: [2, 4], replicates: 3}
  oracle: {variables: [7], samples: [10], degrees: [2, 4], replicates: 3}
  density: {<<: *small, exponents: [1.5, 0, 0.5]}
  alpha_thesis: {<<: *small, exponents: [1.5, -0.5, 0.25]}
  alpha_fit: *small
  alpha_held_out: {variables: [9, 15], samples: [300], degrees: [3], replicates: 3}
  alpha_beyond: {variables: [3], samples: [7], degrees: [1], replicates: 3}
  separability: {variables: [7], samples: [100, 1000], degrees: [2], replicates: 2, max_order: 3}
  separability_wide: {variables: [10], samples: [1000], degrees: [2], replicates: 2, max_order: 1}
  repairs: *small
