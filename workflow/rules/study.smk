rule draw_sample:
    """Draw the phrases, sentences and candidates of a new judgment study."""
    input:
        upstream("draw_sample"),
    output:
        plan.output("draw_sample"),
    log:
        plan.log("draw_sample"),
    threads: cores("draw_sample")
    resources:
        mem_mb=memory("draw_sample"),
        runtime=minutes("draw_sample"),
    shell:
        RUN


rule task_sheets:
    """Write blind sheets for raters."""
    input:
        upstream("task_sheets"),
    output:
        plan.output("task_sheets"),
    log:
        plan.log("task_sheets"),
    resources:
        mem_mb=memory("task_sheets"),
        runtime=minutes("task_sheets"),
    shell:
        RUN
