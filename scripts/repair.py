from allodag.causal.extension import extension
from allodag.causal.repairs import created_colliders, repair
from allodag.running.job import running

with running() as job:
    network = job.load("network")
    repaired = repair(network, job.params.settings["repair"])
    job.log.info("%d of %d edges are kept.", len(repaired.pairs), len(network.pairs))
    job.save("repaired", repaired)
    job.save("dag", extension(repaired))
    job.save("created_colliders", created_colliders(network, repaired))
