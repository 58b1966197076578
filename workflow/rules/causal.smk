rule alpha:
    """Choose the level of the independence tests."""
    input:
        shape=f"{WORK}/shape.pickle",
    output:
        alpha=f"{WORK}/alpha.pickle",
    log:
        "logs/{name}/alpha.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(300, 0),
        runtime=scaled(5, 0),
    params:
        code=CODE,
        settings=PLAN.settings("alpha", "degree"),
    script:
        "../../scripts/alpha.py"


rule pc:
    """Learn the network."""
    input:
        filtered=f"{WORK}/filtered.pickle",
        alpha=f"{WORK}/alpha.pickle",
    output:
        network=f"{WORK}/network.pickle",
    log:
        "logs/{name}/pc.log",
    conda:
        "../../envs/allodag.yaml"
    threads: PLAN.threads
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
        source=PLAN.source,
        settings=PLAN.settings("correlation", "skeleton", "colliders", "max_order", "max_tests"),
    script:
        "../../scripts/pc.py"


rule repair:
    """Remove edges until the network extends to a DAG."""
    input:
        network=f"{WORK}/network.pickle",
    output:
        repaired=f"{WORK}/repaired.pickle",
        dag=f"{WORK}/dag.pickle",
        created_colliders=f"{WORK}/created_colliders.pickle",
    log:
        "logs/{name}/repair.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
        settings=PLAN.settings("repair"),
    script:
        "../../scripts/repair.py"


rule ida:
    """Estimate the effect of each variable on each other."""
    input:
        repaired=f"{WORK}/repaired.pickle",
    output:
        effects=f"{WORK}/effects.pickle",
    log:
        "logs/{name}/ida.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 70),
        runtime=scaled(10, 0.3),
    params:
        code=CODE,
        source=PLAN.source,
        settings=PLAN.settings("truncate"),
    script:
        "../../scripts/ida.py"
