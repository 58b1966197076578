rule weights:
    """Weight each sequence by its number of close relatives."""
    input:
        dataset=f"{WORK}/dataset.pickle",
    output:
        weights=f"{WORK}/weights.pickle",
    log:
        "logs/{name}/weights.log",
    conda:
        "../../envs/allodag.yaml"
    threads: PLAN.threads
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.3),
    params:
        code=CODE,
    script:
        "../../scripts/weights.py"


rule coupling:
    """ddG of each position under each perturbation."""
    input:
        dataset=f"{WORK}/dataset.pickle",
        weights=f"{WORK}/weights.pickle",
    output:
        coupled=f"{WORK}/coupled.pickle",
    log:
        "logs/{name}/coupling.log",
    conda:
        "../../envs/allodag.yaml"
    threads: PLAN.threads
    resources:
        mem_mb=scaled(2000, 30),
        runtime=scaled(10, 0.2),
    params:
        code=CODE,
        source=PLAN.source,
        settings=PLAN.settings("coupling", "min_frequency"),
    script:
        "../../scripts/coupling.py"


rule filter_variables:
    """Drop flat and duplicate variables, and standardise."""
    input:
        dataset=f"{WORK}/dataset.pickle",
        coupled=PLAN.work("coupled", needs="alignment"),
    output:
        filtered=f"{WORK}/filtered.pickle",
        shape=f"{WORK}/shape.pickle",
    log:
        "logs/{name}/filter_variables.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
        source=PLAN.source,
        settings=PLAN.settings("min_variance"),
    script:
        "../../scripts/filter_variables.py"
