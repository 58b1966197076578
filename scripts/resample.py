from allodag.analysis.resampling import Resampling
from allodag.analysis.subsamples import source_of
from allodag.inputs.site import variables_at
from allodag.running.job import running

with running() as job:
    dataset, filtered = job.load("dataset"), job.load("filtered")
    resampling = Resampling(
        source_of(dataset, job.load("coupled")),
        job.load("clusters")["infomap"],
        job.load("alpha"),
        variables_at(job.params.site["site"], dataset, filtered.reasons, filtered.groups),
        **job.params.settings,
    )
    del filtered
    job.save("tally", resampling.run(int(job.wildcards.batch) - 1, int(job.wildcards.batches)))
