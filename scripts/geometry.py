from allodag.inputs.geometry import measure_chain
from allodag.running.job import running

with running() as job:
    dataset = job.load("dataset")
    job.save("geometry", measure_chain(dataset.structure, dataset.chain))
