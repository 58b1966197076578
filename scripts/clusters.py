from allodag.analysis.clustering import clusters
from allodag.running.job import running

with running() as job:
    job.save("clusters", clusters(job.load("repaired"), **job.params.settings))
