from allodag.running.job import running

with running() as job:
    from allodag.study.experiments import run_part
    from allodag.study.grid import Grid

    grid = Grid(job.wildcards.experiment, job.params.seed, **job.params.grid)
    job.save("runs", run_part(grid, int(job.wildcards.part), job.params.parts))
