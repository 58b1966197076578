from allodag.causal.level import choose_alpha
from allodag.running.job import running

with running() as job:
    samples, variables = job.load("shape")
    alpha = choose_alpha(variables=variables, samples=samples, **job.params.settings)
    job.log.info("alpha is %g, for %d variables and %d samples.", alpha, variables, samples)
    job.save("alpha", alpha)
