import os
import re
import sys
import time
from pathlib import Path

# Use the package that lies beside this workflow, whether or not it is installed.
if Path(str(workflow.current_basedir), "..", "allodag").is_dir():
    sys.path.insert(0, str(Path(str(workflow.current_basedir)).resolve().parent))

from allodag.errors import InputError
from allodag.layout import fingerprint, share_with_jobs
from allodag.running import messages, recovery, sources
from allodag.running.plan import WORK, Plan, scaled
from allodag.running.schema import resolve

share_with_jobs()
if workflow.is_main_process:
    recovery.unlock_if_killed()
STARTED = time.time()
# Snakemake does not look inside imported packages, so each rule has this among its params.
CODE = fingerprint()
WHERE = ", ".join(os.path.relpath(file) for file in workflow.configfiles) or "--config"

try:
    PLAN = Plan(config, WHERE, is_module=not workflow.modifier.is_main_snakefile())
    STUDY = resolve(config.get("study"), "study", f"{WHERE}, study")
except InputError as error:
    print(error, file=sys.stderr)
    sys.exit(1)


wildcard_constraints:
    name="|".join(map(re.escape, PLAN.analyses)),


onstart:
    recovery.mark_as_running()


onsuccess:
    messages.announce(PLAN.analyses, STARTED)


onerror:
    messages.announce_failure(PLAN.analyses, STARTED)
