from allodag.running.job import running
from allodag.running.sources import download

with running() as job:
    download(job.params.row["path"], job.params.row, job.output["file"])
    job.log.info("Downloaded %s. Credit: %s", job.params.row["url"], job.params.row.get("credit"))
