import json

from allodag.running.job import running

with running() as job:
    from allodag.study.alpha_fit import fit_alpha_model
    from allodag.study.curves import mean_curves
    from allodag.study.experiments import join_parts

    coefficients = fit_alpha_model(mean_curves(join_parts(job.load("runs"))))
    job.output["coefficients"].write_text(json.dumps(coefficients, indent=2) + "\n")
