from pathlib import Path

from allodag.render.report import assemble_report
from allodag.running.job import running

with running() as job:
    assemble_report(
        job.load("results"), Path(job.input.figures), Path(job.input.structure), job.output["page"]
    )
