from allodag.inputs.site import variables_at
from allodag.running.job import running
from allodag.running.provenance import checksums
from allodag.running.sources import check_present
from allodag.samples.loading import load_dataset

with running() as job:
    check_present(job.params.missing)
    dataset = load_dataset(job.params.settings)
    variables_at(job.params.site, dataset)
    job.log.info("\n".join(dataset.notes + dataset.warnings))
    job.save("dataset", dataset)
    job.save("checksums", checksums(job.input.files))
