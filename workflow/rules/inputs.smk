READ_FILES = ("alignment", "shifts", "table", "structure", "sample_sheet")


rule download:
    """Fetch a missing file that data/sources.tsv lists."""
    output:
        file="{path}",
    log:
        "logs/download/{path}.log",
    wildcard_constraints:
        path=sources.missing_pattern(),
    localrule: True
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(500, 0),
        runtime=scaled(10, 0),
    params:
        row=lambda wildcards: sources.sources()[wildcards.path],
    script:
        "../../scripts/download.py"


rule simulate_methyls:
    """Simulate the NMR example from a known network."""
    input:
        structure=sources.locate(sources.SIMULATED_ON),
    output:
        shifts=sources.SIMULATED_SHIFTS,
        network=sources.SIMULATED_NETWORK,
    log:
        "logs/simulate_methyls.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
        design={"samples": 120, "probes": 40, "seed": 0},
    script:
        "../../scripts/simulate_methyls.py"


rule read:
    """Read the input, map it to the structure's residues, and check the site."""
    input:
        files=PLAN.files(*READ_FILES),
    output:
        dataset=f"{WORK}/dataset.pickle",
        checksums=f"{WORK}/input_checksums.pickle",
    log:
        "logs/{name}/read.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 60),
        runtime=scaled(10, 0.05),
    params:
        code=CODE,
        source=PLAN.source,
        missing=PLAN.missing(*READ_FILES),
        settings=PLAN.reading,
        site=PLAN.site_to_check,
    script:
        "../../scripts/read.py"


rule annotate:
    """Find the sites and read the measurements, first, so that a mistake in them stops the run early."""
    input:
        dataset=f"{WORK}/dataset.pickle",
        files=PLAN.files("measurements"),
    output:
        annotations=f"{WORK}/annotations.pickle",
        checksums=f"{WORK}/measurement_checksums.pickle",
    log:
        "logs/{name}/annotate.log",
    priority: 10
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
        source=PLAN.source,
        missing=PLAN.missing("measurements"),
        settings=PLAN.settings(
            "site",
            "second_site",
            "highlight",
            "communities",
            "decimal",
            "measurements",
            "measurement_column",
            "measurement_labels",
            "measurement_effect",
            "measurement_offset",
            "measurement_missing",
        ),
    script:
        "../../scripts/annotate.py"


rule geometry:
    """Distances and burial of the chain's residues."""
    input:
        dataset=f"{WORK}/dataset.pickle",
    output:
        geometry=f"{WORK}/geometry.pickle",
    log:
        "logs/{name}/geometry.log",
    conda:
        "../../envs/allodag.yaml"
    threads: 1
    resources:
        mem_mb=scaled(1000, 10),
        runtime=scaled(10, 0.1),
    params:
        code=CODE,
    script:
        "../../scripts/geometry.py"
