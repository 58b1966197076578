from allodag.inputs.geometry import measure_chain
from allodag.running.job import running

with running() as job:
    dataset = job.load("dataset")
    measurable = dataset.structure.has_side_chains(dataset.chain)
    job.save("geometry", measure_chain(dataset.structure, dataset.chain) if measurable else None)
