from allodag.render.figures import write_figures
from allodag.running.job import running

with running() as job:
    write_figures(job.load("results"), job.output["figures"])
