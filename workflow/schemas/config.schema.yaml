$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of one analysis. Each may stand at the top level, or in an entry of `analyses`.
type: object
additionalProperties: false
properties:
  # Inputs
  name:
    type: [string, "null"]
    default: null
    description: The folder under results/. By default, the name of the input file.
  alignment:
    type: [string, array, "null"]
    items: {type: string}
    default: null
    description: A protein alignment. A list or a folder of them runs as a batch.
  shifts:
    type: [string, array, "null"]
    items: {type: string}
    default: null
    description: A table of NMR chemical shifts, or a list or folder of peak lists or tables.
  table:
    type: [string, "null"]
    default: null
    description: Any numeric table, with a row per sample and a column per variable.
  structure:
    type: [string, "null"]
    default: null
    description: A PDB or mmCIF file. For a batch, a folder of structures named like the alignments.
  chain:
    type: [string, "null"]
    default: null
    description: The structure's chain. By default, the best match.
  reference:
    type: [string, "null"]
    default: null
    description: The alignment row that gives residues their numbers. By default, the best match to the structure, or else the first row.
  site:
    type: [string, array, "null"]
    items: {type: string}
    default: null
    description: The residues of interest (`372`, `322-328,372`), or all within 4 Å of a ligand (`FOL`) or of another chain (`chain:B`).
  second_site:
    type: [string, array, "null"]
    items: {type: string}
    default: null
    description: Where routes from `site` should lead, in the same form. By default, the highest-ranked residues.
  ignore:
    type: array
    items: {type: string}
    default: ["README*", "*.md", "*.pdf", "*.yaml", "*.pdb", "*.pdb.gz", "*.cif", "*.cif.gz", "*.ent", "*.ent.gz"]
    description: Patterns of file names to pass over in a folder of alignments or shifts.
  decimal:
    enum: [point, comma, null]
    default: null
    description: The decimal mark of tables. Needed only where a table is ambiguous.
  sheet:
    type: [string, "null"]
    default: null
    description: The one sheet to read from a workbook given as `table` or `shifts`.

  # Alignments
  coupling:
    enum: [hellinger, weighted, counts]
    default: hellinger
    description: How ddG is computed. `counts` is the thesis's formula; `weighted` adds sequence weights and the full binomial.
  min_frequency:
    type: number
    minimum: 0.005
    exclusiveMaximum: 0.5
    default: 0.05
    description: A perturbation's share of the sequences lies between this and 1 minus this.
  max_gaps:
    type: number
    exclusiveMinimum: 0
    maximum: 1
    default: 0.2
    description: A column is kept if its fraction of gaps is below this.
  min_coverage:
    type: number
    minimum: 0
    maximum: 1
    default: 0.7
    description: Sequences that cover less of the family's columns are dropped as fragments. `counts` drops none.

  # Chemical shifts
  sample_sheet:
    type: [string, "null"]
    default: null
    description: A table with the columns `sample`, `mutation` and `state`.
  combine:
    enum: [signed, distance]
    default: signed
    description: "`signed` is H + 0.2 N or H + 0.25 C. `distance` is the unsigned distance from `reference_sample`."
  reference_sample:
    type: [string, "null"]
    default: null
    description: "The sample that `combine: distance` measures from."
  missing:
    enum: [fill, complete]
    default: fill
    description: "`fill` drops variables that miss more than `max_missing` of the samples and fills the other gaps. `complete` keeps complete variables only."
  max_missing:
    type: number
    minimum: 0
    exclusiveMaximum: 1
    default: 0.2
    description: The largest fraction of samples that a variable may miss and still be filled.
  center_states:
    type: boolean
    default: false
    description: Subtract each state's mean, so that edges reflect the mutations and not the states.
  numbering_offset:
    type: integer
    default: 0
    description: Added to the residue numbers of `shifts` or `table`, and of the mutations, to give the structure's.
  residues_in:
    enum: [rows, columns, null]
    default: null
    description: Where a wide table of shifts has its residues. Needed only where it is ambiguous.

  # Learning the network
  min_variance:
    type: [number, "null"]
    minimum: 0
    exclusiveMaximum: 1
    default: null
    description: Variables below this fraction of the largest variance are dropped. By default 0.01 for shifts, else 0.
  alpha:
    anyOf:
      - enum: [fitted, published]
      - {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
    default: fitted
    description: The level of the independence tests, or the model that chooses it.
  degree:
    type: [number, "null"]
    exclusiveMinimum: 0
    maximum: 20
    default: null
    description: The expected number of edges at a residue, for the alpha models. By default 5 for shifts, else 2.
  correlation:
    enum: [pearson, spearman]
    default: pearson
    description: The correlation that is tested, and from which effects are estimated.
  skeleton:
    enum: [stable, original]
    default: stable
    description: "`original` is the first PC algorithm, whose result depends on the order of the variables."
  colliders:
    enum: [majority, conservative, sepset]
    default: majority
    description: How colliders are identified.
  max_order:
    type: [integer, "null"]
    minimum: 0
    default: null
    description: The largest conditioning set of the skeleton search.
  max_tests:
    type: number
    minimum: 1
    default: 1000000000
    description: The budget of independence tests for each order from 2 upwards, and for the collider votes.
  repair:
    enum: [local, weakest_first]
    default: local
    description: How edges are removed until the graph extends to a DAG. `weakest_first` is the thesis's Algorithm 2.
  truncate:
    type: boolean
    default: true
    description: Set effects to zero where the network has no causal path.
  resamples:
    type: integer
    minimum: 0
    maximum: 10000
    default: 100
    description: The number of subsamples of the data, and again of shuffled data. 0 turns resampling off; otherwise give at least 10.
  batches:
    type: [integer, "null"]
    minimum: 1
    maximum: 64
    default: null
    description: The number of jobs that share the resamples. It changes no result. By default 2 to 8, by the size of the input.
  seed:
    type: integer
    minimum: 0
    maximum: 1000000000
    default: 0
    description: The seed of the resamples and of Infomap.

  # Comparisons
  measurements:
    type: [string, "null"]
    default: null
    description: A table of measured effects, per residue or per mutation.
  measurement_column:
    type: [string, "null"]
    default: null
    description: The column of values. Needed where the table has several.
  measurement_labels:
    type: [string, "null"]
    default: null
    description: The column of residues or mutations. Needed where the table has several that disagree.
  measurement_effect:
    enum: [high, low, absolute]
    default: high
    description: Which values mean a large effect. Use `low` for fitness, and `absolute` for changes of either sign.
  measurement_offset:
    type: integer
    default: 0
    description: Added to the table's residue numbers to give the structure's.
  measurement_missing:
    type: array
    items: {type: number}
    default: []
    description: Numbers that stand for a missing value in the table, such as -999.
  highlight:
    type: [string, array, "null"]
    items: {type: string}
    default: null
    description: Residues to mark in the figures, in the form of `site`.
  communities:
    type: object
    additionalProperties:
      type: [string, array]
      items: {type: string}
    default: {}
    description: Named groups of residues to compare the clusterings with.
  published:
    type: object
    additionalProperties: {type: [number, string]}
    default: {}
    description: Published values of numbers in summary.json, to print beside this run's.
  description:
    type: [string, "null"]
    default: null
    description: A line about the data, shown at the top of the report.
