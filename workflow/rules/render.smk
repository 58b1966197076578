rule figures:
    """Draw the figures."""
    input:
        results=f"{WORK}/results.pickle",
    output:
        figures=report(
            directory("results/{name}/figures"),
            caption="../report/figure.rst",
            category="{name}",
            subcategory="Figures",
            patterns=["{figure}.svg"],
            labels={"figure": "{figure}"},
        ),
    log:
        "logs/{name}/figures.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 4),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
    script:
        "../../scripts/render_figures.py"


rule views:
    """Show the structure in each colouring: pictures, pages and scripts for PyMOL and ChimeraX."""
    input:
        results=f"{WORK}/results.pickle",
    output:
        structure=report(
            directory("results/{name}/structure"),
            caption="../report/view.rst",
            category="{name}",
            subcategory="Structure",
            patterns=["{colouring}.png"],
            labels={"colouring": "{colouring}"},
        ),
    log:
        "logs/{name}/views.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 4),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
    script:
        "../../scripts/render_views.py"


rule report_page:
    """Put the results, figures and pictures on one page."""
    input:
        results=f"{WORK}/results.pickle",
        figures="results/{name}/figures",
        structure="results/{name}/structure",
    output:
        page=report(
            "results/{name}/report.html",
            caption="../report/page.rst",
            category="{name}",
            subcategory="Report",
            labels={"page": "report"},
        ),
    log:
        "logs/{name}/report_page.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 4),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
    script:
        "../../scripts/render_report.py"


rule overview:
    """List the analyses of this run."""
    input:
        summaries=expand("results/{name}/summary.json", name=PLAN.analyses),
        rendered=expand(
            "results/{name}/{part}", name=PLAN.analyses, part=["report.html", "figures", "structure"]
        ),
    output:
        index="results/index.html",
        summary=report(
            "results/summary.tsv",
            caption="../report/summary.rst",
            category="All analyses",
            labels={"table": "summary"},
        ),
        validation="results/validation.tsv",
    log:
        "logs/overview.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 1),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
    script:
        "../../scripts/overview.py"


rule ray_trace:
    """Have PyMOL draw each colouring from two sides."""
    input:
        structure="results/{name}/structure",
    output:
        pictures=directory("results/{name}/ray_traced"),
    log:
        "logs/{name}/ray_trace.log",
    conda:
        "../../envs/pymol.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 4),
        runtime=scaled(60, 0.1),
    params:
        code=CODE,
    script:
        "../../scripts/render_ray_traced.py"


rule ray_traced:
    """An optional target, which needs PyMOL."""
    input:
        expand(
            "results/{name}/ray_traced",
            name=[name for name, settings in PLAN.analyses.items() if settings["structure"]],
        ),
