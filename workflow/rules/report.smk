# A caption's template can read only the config.
config["captions"] = plan.captions()


rule render:
    """Draw the figures and typeset the tables."""
    input:
        upstream("render"),
    output:
        plan.output("render"),
        report(
            directory(plan.output("render", "files")),
            patterns=["{paper}/{name}.png", "{paper}/{name}.tsv"],
            caption="../report/caption.rst",
            category="{paper}",
        ),
    log:
        plan.log("render"),
    localrule: True
    resources:
        mem_mb=memory("render"),
        runtime=minutes("render"),
    shell:
        RUN


rule publish:
    """Put finished work into the output folder."""
    input:
        upstream("publish"),
    output:
        plan.output("publish"),
    log:
        plan.log("publish"),
    localrule: True
    resources:
        mem_mb=memory("publish"),
        runtime=minutes("publish"),
    shell:
        RUN
