from allodag.inputs.structure import read_structure
from allodag.render.tables import write_table
from allodag.running.job import running
from allodag.study.methyls import simulate_methyl_shifts

with running() as job:
    structure = read_structure(job.input.structure)
    shifts, network = simulate_methyl_shifts(structure, structure.chains[0], **job.params.design)
    write_table(shifts, job.output["shifts"])
    write_table(network, job.output["network"])
