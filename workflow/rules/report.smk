import sys
from importlib.resources import files

import yaml

# A caption's template can read only the config.
config["captions"] = yaml.safe_load((files("parapivot.experiments.rendering") / "captions.yaml").read_bytes())


rule render:
    """Draw the figures and typeset the tables."""
    input:
        tables=given("tables"),
    output:
        plan.keyed("render", "files"),
        report(
            directory(plan.in_cache("render/{key}.files")),
            patterns=["{paper}/{name}.png", "{paper}/{name}.tsv"],
            caption="../report/caption.rst",
            category="{paper}",
        ),
    localrule: True
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.rendering.render.render"),
        synthetic=computed(lambda scope: scope.experiment.synthetic),
    run:
        plan.execute(wildcards.key, threads)


def rendered(report, *tables):
    return output_of(rules.render, tables=record(**{report: joined(*tables)}))


rule publish:
    """Put what the targets name into the output folder, and write its manifest."""
    input:
        parts=given("parts"),
    output:
        plan.keyed("publish"),
    localrule: True
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("workflow.publish.publish"),
    run:
        plan.execute(wildcards.key, threads)


rule figures:
    """Redraw the papers' figures from the committed tables."""
    localrule: True
    params:
        python=sys.executable,
        folder=lambda wildcards: plan.base / "results" / "papers",
    shell:
        "{params.python:q} -P -m parapivot.experiments.rendering.render {params.folder:q}"
