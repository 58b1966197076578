# Snakemake applies this profile by itself.
rerun-incomplete: true # resume after an interruption
scheduler: greedy # most jobs take a second, which is too short to be worth an optimal schedule
