from allodag.running.job import running
from allodag.samples.weights import sequence_weights

with running() as job:
    weights = sequence_weights(job.load("dataset").alignment)
    job.log.info("%d sequences count as %.2f.", len(weights), weights.sum())
    job.save("weights", weights)
