from allodag.inputs.annotations import annotate
from allodag.running.job import running
from allodag.running.provenance import checksums
from allodag.running.sources import check_present

with running() as job:
    check_present(job.params.missing)
    annotations = annotate(job.load("dataset"), job.params.settings)
    job.log.info("Site: %s", ", ".join(annotations.site) or "none")
    job.save("annotations", annotations)
    job.save("checksums", checksums(job.input.files))
