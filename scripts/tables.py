from allodag.analysis.conclusions import conclude, with_spread
from allodag.analysis.stability import judge_stability
from allodag.analysis.stages import Stages
from allodag.render.tables import write_results
from allodag.running.job import running
from allodag.running.provenance import versions

with running() as job:
    loaded = {name: job.load(name) for name in job.input.keys() - {"tallies", "checksums"}}
    tallies, modules = job.load_each("tallies"), loaded["clusters"]["infomap"]
    stability = judge_stability(tallies, modules) if job.input.tallies else None
    stages = Stages(settings=job.params.settings, stability=stability, **loaded)
    results = conclude(stages)
    inputs, measurements = job.load("checksums")
    results.summary.update(versions=versions(), checksums=inputs | measurements)
    write_results(results, stages.samples, with_spread(stages), job.output)
    job.save("results", results)
