from pathlib import Path

from allodag.render.ray_tracing import ray_trace
from allodag.running.job import running

with running() as job:
    ray_trace(Path(job.input.structure), job.output["pictures"])
