from allodag.running.job import running

with running() as job:
    from allodag.study.experiments import EXPERIMENTS, join_parts
    from allodag.study.tables import summarise

    runs = {name: join_parts(job.load(name)) for name in EXPERIMENTS}
    for name, table in summarise(runs).items():
        table.to_csv(job.output[name], sep="\t", index=False, float_format="%.6g")
