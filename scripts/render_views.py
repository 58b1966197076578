from allodag.render.views import write_views
from allodag.running.job import running

with running() as job:
    write_views(job.load("results"), job.output["structure"])
