$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of the simulation study, under the key `study`. Each experiment has a grid, whose keys can be set one by one.
type: object
additionalProperties: false
properties:
  seed:
    type: integer
    minimum: 0
    default: 0
    description: The seed of all simulated graphs and data.
  parts:
    type: integer
    minimum: 1
    maximum: 100
    default: 4
    description: The number of jobs that each experiment is split into. It changes no result.

  variants:
    <<: &grid
      type: object
      additionalProperties: false
      properties:
        variables:
          type: array
          minItems: 1
          uniqueItems: true
          items: {type: integer, minimum: 2, maximum: 3000}
          description: The sizes of the graphs.
        samples:
          type: array
          minItems: 1
          uniqueItems: true
          items: {type: integer, minimum: 7}
          description: The sample counts.
        degrees:
          type: array
          minItems: 1
          uniqueItems: true
          items: {type: number, exclusiveMinimum: 0, maximum: 20}
          description: The expected degrees of the true graphs.
        replicates:
          type: integer
          minimum: 1
          description: The number of graphs for each combination.
        nodes:
          type: [integer, "null"]
          minimum: 1
          default: null
          description: Large graphs get only as many replicates as add up to this many nodes.
        exponents:
          type: array
          minItems: 3
          maxItems: 3
          prefixItems: [{maximum: 2.5}, {minimum: -2}, {exclusiveMinimum: 0}]
          items: {type: number}
          default: [1.1, -0.7, 0.05]
          description: Where alpha is swept, the first e, the last e and the step down, for alpha = 10^(-10^e).
        max_order:
          type: integer
          minimum: 0
          default: 2
          description: For separability, the largest conditioning set.
    default:
      variables: [7, 40, 100]
      samples: [10, 32, 100, 316, 1000, 3162, 10000, 31623, 100000, 316228, 1000000]
      degrees: [2, 5]
      replicates: 40
    description: The variants of PC at alpha 0.01 (thesis sections 4.3.2, 4.3.3 and 5.2.4).
  oracle:
    <<: *grid
    default: {variables: [7, 15, 25], samples: [10], degrees: [2, 5], replicates: 40}
    description: The same variants with the d-separation oracle. It ignores the samples.
  density:
    <<: *grid
    default:
      variables: [10, 20, 30, 40, 50, 60, 70]
      samples: &quarter_decades [32, 56, 100, 178, 316, 562, 1000, 1778, 3162, 5623, 10000, 17783, 31623]
      degrees: [2, 2.5, 3, 3.5, 4, 5]
      replicates: 8
      exponents: [2.5, -0.2, 0.1]
    description: The density model (4.3.4).
  alpha_thesis:
    <<: *grid
    default:
      variables: [10, 20, 30, 40, 50, 60]
      samples: *quarter_decades
      degrees: [2, 3, 4, 5]
      replicates: 20
      exponents: [2.5, -0.5, 0.1]
    description: The published alpha model (5.3.2), refitted, and compared with ours inside its own range.
  alpha_fit:
    <<: *grid
    default:
      variables: [10, 20, 50, 100, 200, 500, 1000, 2000]
      samples: [10, 30, 100, 300, 1000, 4000, 20000]
      degrees: [1, 2, 4, 6]
      replicates: 60
      nodes: 2000
    description: The curves of SHD against alpha that our model is fitted to.
  alpha_held_out:
    <<: *grid
    default:
      variables: [14, 35, 75, 150, 350, 700, 1500]
      samples: [15, 55, 180, 550, 2000, 10000]
      degrees: [1.5, 3, 5]
      replicates: 40
      nodes: 3000
    description: Sizes that are left out of the fit, to judge our model on.
  alpha_beyond:
    <<: *grid
    default: {variables: [4, 100, 3000], samples: [7, 1000000], degrees: [0.5, 2], replicates: 40, nodes: 3000}
    description: Sizes outside the range of the fit.
  separability:
    <<: *grid
    default: {variables: [12], samples: [10, 100, 1000, 10000], degrees: [2, 5], replicates: 10, max_order: 8}
    description: The p-values of all tests, against d-separation (5.3.3).
  separability_wide:
    <<: *grid
    default: {variables: [10, 20, 30, 40, 50], samples: [10000], degrees: [2], replicates: 10}
    description: The same for larger graphs, at low orders.
  repairs:
    <<: *grid
    default: {variables: [40, 100, 250, 500], samples: [60, 500, 2000, 10000], degrees: [2, 5], replicates: 20}
    description: Both repairs, on graphs learned with the pipeline's defaults.
