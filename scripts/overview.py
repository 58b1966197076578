import json
from pathlib import Path

from allodag.render.overview import write_overview
from allodag.running.job import running

with running() as job:
    summaries = [json.loads(Path(path).read_text(encoding="utf-8")) for path in job.input.summaries]
    write_overview(summaries, [], job.output)
