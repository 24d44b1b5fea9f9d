# A step's key hashes its settings, its code and its inputs (see parapivot.workflow.steps), so a
# step whose output exists is up to date, whatever the files' times: all inputs are ancient.
import sys

from parapivot.workflow.rules import Rules

plan = Rules(config, workflow.overwrite_configfiles or [], workflow.dryrun)
RUN = f"{plan.python} -m parapivot.workflow.job {{output[0]:q}} {{threads}}"


wildcard_constraints:
    key=r"[0-9a-f]{16}(-\d+of\d+)?",


def target(name):
    return lambda wildcards: ancient(plan.target(name))


def upstream(stage):
    return lambda wildcards: [ancient(path) for path in plan.upstream(stage, wildcards.key)]


def cores(stage):
    return lambda wildcards: plan.threads(stage, wildcards.key, workflow.cores)


def memory(stage):
    return lambda wildcards, attempt: plan.memory_mb(stage, wildcards.key, attempt)


def minutes(stage):
    return lambda wildcards, attempt: plan.minutes(stage, wildcards.key, attempt)
