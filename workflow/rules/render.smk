rule overview:
    """List the analyses of this run."""
    input:
        summaries=expand("results/{name}/summary.json", name=PLAN.analyses),
    output:
        index="results/index.html",
        summary="results/summary.tsv",
        validation="results/validation.tsv",
    log:
        "logs/overview.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
    script:
        "../../scripts/overview.py"
