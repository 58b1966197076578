import os
import re
import sys
import time
from pathlib import Path

# Jobs use the package that lies beside this workflow, even in a conda environment of their own.
if Path(workflow.current_basedir, "..", "allodag").is_dir():
    CHECKOUT = str(Path(workflow.current_basedir, "..").resolve())
    sys.path.insert(0, CHECKOUT)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [CHECKOUT, os.environ.get("PYTHONPATH")]))

from allodag.errors import InputError
from allodag.layout import fingerprint
from allodag.running import messages, sources
from allodag.running.plan import WORK, Plan, scaled
from allodag.running.schema import resolve

STARTED = time.time()
# Snakemake does not look inside imported packages, so each rule has this among its params.
CODE = fingerprint()
WHERE = ", ".join(os.path.relpath(file) for file in workflow.configfiles) or "--config"

try:
    PLAN = Plan(config, WHERE)
    STUDY = resolve(config.get("study"), "study", f"{WHERE}, study")
except InputError as error:
    print(error, file=sys.stderr)
    sys.exit(1)


wildcard_constraints:
    name="|".join(map(re.escape, PLAN.analyses)),


onsuccess:
    messages.announce(PLAN.analyses, STARTED)


onerror:
    messages.announce_failure(PLAN.analyses, STARTED)
