from allodag.running.job import running

with running() as job:
    import pandas as pd

    from allodag.study.figures import draw_all

    tables = {name: pd.read_csv(path, sep="\t") for name, path in job.input.items()}
    for name, figure in draw_all(tables).items():
        figure.savefig(job.output[name])
