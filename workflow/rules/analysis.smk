TABLES = [
    "samples",
    "residues",
    "edges",
    "dag",
    "created_colliders",
    "effects",
    "site_effects",
    "paths",
    "stability",
    "stable_edges",
    "false_edges",
    "agreement",
]


rule clusters:
    """Components, Infomap modules and link communities."""
    input:
        repaired=f"{WORK}/repaired.pickle",
    output:
        clusters=f"{WORK}/clusters.pickle",
    log:
        "logs/{name}/clusters.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
        settings=PLAN.settings("seed"),
    script:
        "../../scripts/clusters.py"


rule resample:
    """One batch of the subsamples of real and shuffled data."""
    input:
        dataset=f"{WORK}/dataset.pickle",
        filtered=f"{WORK}/filtered.pickle",
        alpha=f"{WORK}/alpha.pickle",
        clusters=f"{WORK}/clusters.pickle",
        coupled=PLAN.work("coupled", needs="alignment"),
    output:
        tally=f"{WORK}/resamples.{{batch}}.of.{{batches}}.pickle",
    log:
        "logs/{name}/resample.{batch}.of.{batches}.log",
    wildcard_constraints:
        batch=r"\d+",
        batches=r"\d+",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 8),
        runtime=scaled(20, 0.5),
    params:
        code=CODE,
        source=PLAN.source,
        site=PLAN.settings("site"),
        settings=PLAN.settings(
            "resamples",
            "seed",
            "correlation",
            "skeleton",
            "colliders",
            "max_order",
            "max_tests",
            "repair",
            "truncate",
        ),
    script:
        "../../scripts/resample.py"


rule tables:
    """Rank the residues, trace routes, compare with measurements, and write the tables."""
    input:
        dataset=f"{WORK}/dataset.pickle",
        annotations=f"{WORK}/annotations.pickle",
        filtered=f"{WORK}/filtered.pickle",
        alpha=f"{WORK}/alpha.pickle",
        network=f"{WORK}/network.pickle",
        repaired=f"{WORK}/repaired.pickle",
        dag=f"{WORK}/dag.pickle",
        created_colliders=f"{WORK}/created_colliders.pickle",
        clusters=f"{WORK}/clusters.pickle",
        effects=f"{WORK}/effects.pickle",
        coupled=PLAN.work("coupled", needs="alignment"),
        geometry=PLAN.work("geometry", needs="structure"),
        tallies=PLAN.tallies,
        checksums=[f"{WORK}/input_checksums.pickle", f"{WORK}/measurement_checksums.pickle"],
    output:
        **{table: f"results/{{name}}/{table}.tsv" for table in TABLES},
        results=f"{WORK}/results.pickle",
        summary="results/{name}/summary.json",
        network="results/{name}/network.graphml",
    log:
        "logs/{name}/tables.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 4),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
        source=PLAN.source,
        settings=PLAN.settings(),
    script:
        "../../scripts/tables.py"
