from allodag.causal.learn import pc
from allodag.running.job import running

with running() as job:
    network = pc(job.load("filtered").samples, job.load("alpha"), **job.params.settings)
    job.log.info("%r, after these tests by order: %s.", network, network.tests)
    job.save("network", network)
