from allodag.causal.effects import ida
from allodag.running.job import running

with running() as job:
    effects = ida(job.load("repaired"), **job.params.settings)
    job.log.info("%d pairs have an effect.", len(effects))
    job.save("effects", effects)
