import shutil

from allodag.causal.alpha import COEFFICIENTS
from allodag.running.job import running

with running() as job:
    shutil.copyfile(COEFFICIENTS, job.output["replaced"])
    shutil.copyfile(job.input.coefficients, COEFFICIENTS)
