from allodag.running.job import running
from allodag.samples.filtering import filter_variables

with running() as job:
    origin = job.load("coupled") or job.load("dataset")
    filtered = filter_variables(origin.samples, **job.params.settings)
    for label, reason in filtered.reasons.items():
        job.log.info("Dropped %s: %s.", label, reason)
    job.save("filtered", filtered)
    job.save("shape", filtered.samples.shape)
