from allodag.running.job import running
from allodag.samples.coupled import couple

with running() as job:
    settings = job.params.settings
    coupled = couple(
        job.load("dataset"), job.load("weights"), settings["coupling"], settings["min_frequency"]
    )
    job.log.info("%d perturbations of %d positions.", *coupled.samples.shape)
    job.save("coupled", coupled)
