# The simulation study, which docs/simulation-study.md describes.

STUDY_RESULTS = "results/simulation_study"
STUDY_GRIDS = {name: grid for name, grid in STUDY.items() if isinstance(grid, dict)}
STUDY_TABLES = [
    "variants",
    "oracle",
    "density",
    "thesis_models",
    "alpha_curves",
    "alpha_hindsight",
    "alpha_summary",
    "separability",
    "repairs",
]
STUDY_FIGURES = [
    "accuracy",
    "tests_by_order",
    "edge_kinds",
    "graph_classes",
    "colliders",
    "density",
    "alpha_curves",
    "alpha_models",
    "separability",
    "repairs",
]
STUDY_RUNS = {
    name: expand(f"{STUDY_RESULTS}/runs/{name}.{{part}}.pickle", part=range(STUDY["parts"]))
    for name in STUDY_GRIDS
}


rule study_simulate:
    output:
        runs=f"{STUDY_RESULTS}/runs/{{experiment}}.{{part}}.pickle",
    log:
        "logs/simulation_study/{experiment}.{part}.log",
    wildcard_constraints:
        experiment="|".join(STUDY_GRIDS),
        part=r"\d+",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=CODE,
        grid=lambda wildcards: STUDY_GRIDS[wildcards.experiment],
        seed=STUDY["seed"],
        parts=STUDY["parts"],
    script:
        "../../scripts/study_simulate.py"


rule study_tables:
    input:
        **STUDY_RUNS,
    output:
        **{
            name: report(f"{STUDY_RESULTS}/{name}.tsv", category="Simulation study", subcategory="Tables")
            for name in STUDY_TABLES
        },
    log:
        "logs/simulation_study/tables.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        code=CODE,
    script:
        "../../scripts/study_tables.py"


rule study_figures:
    input:
        **rules.study_tables.output,
    output:
        **{
            name: report(
                f"{STUDY_RESULTS}/figures/{name}.png", category="Simulation study", subcategory="Figures"
            )
            for name in STUDY_FIGURES
        },
    log:
        "logs/simulation_study/figures.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=CODE,
    script:
        "../../scripts/study_figures.py"


rule study_fit_alpha:
    input:
        runs=STUDY_RUNS["alpha_fit"],
    output:
        coefficients=f"{STUDY_RESULTS}/alpha_coefficients.json",
    log:
        "logs/simulation_study/fit_alpha.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        code=CODE,
    script:
        "../../scripts/study_fit_alpha.py"


rule simulation_study:
    input:
        rules.study_tables.output,
        rules.study_figures.output,
        rules.study_fit_alpha.output,


# The package's own file is not this rule's output, because Snakemake deletes an output before it is remade.
rule update_alpha_model:
    input:
        coefficients=rules.study_fit_alpha.output.coefficients,
    output:
        replaced=f"{STUDY_RESULTS}/replaced_alpha_coefficients.json",
    log:
        "logs/simulation_study/update_alpha_model.log",
    localrule: True
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=200,
        runtime=1,
    params:
        code=CODE,
    script:
        "../../scripts/study_update_alpha.py"
