# Rules state their inputs and settings in the words of parapivot.workflow.wiring. From those and the code of its
# `function`, each step gets a key, which names its folder in the cache. See docs/architecture.md.
from parapivot.core.languages import base_language
from parapivot.workflow.run import Function, Run
from parapivot.workflow.sweeps import each_variant, in_any_variant, variant_columns
from parapivot.workflow.wiring import *

plan = Run(workflow, config)


wildcard_constraints:
    key=r"[0-9a-f]{16}(-\d+of\d+)?",


onstart:
    plan.start()


onsuccess:
    plan.end(succeeded=True)


onerror:
    plan.end(succeeded=False)
