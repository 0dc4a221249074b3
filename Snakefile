# Replicates Lei & Tang (2018) and Wang, Wang & Srebro (2016). Start it with ./run.

from repass.pipeline.engine.session import Session

session = Session(workflow)  # reads config.yaml, then each --configfile, then --config


include: "workflow/rules/common.smk"  # settings, paths, and what each kind of job is told
include: "workflow/rules/script.smk"  # how a job runs
include: "workflow/rules/guard.smk"  # one run at a time, with nothing stale in its way
include: "workflow/rules/data.smk"  # download → prepare
include: "workflow/rules/solve.smk"  # datasets → measurements
include: "workflow/rules/beyond.smk"  # our own study: recycling against averaging
include: "workflow/rules/summarise.smk"  # measurements → summary CSVs and verdicts
include: "workflow/rules/robustness.smk"  # our own study: the verdicts under variants and controls
include: "workflow/rules/draw.smk"  # summary CSVs → figures, tables and the report


# On a cluster these stay on the login node: they need the network, or take about a second.
localrules:
    download,
    collect,
    judge,
    robustness,
    provenance,
    tables,
    page,


# The first rule in this file is the default target.
if session.publishes:

    # It has no output, or the committed files would count as a finished run.
    use rule script as publish with:
        input:
            results=[*rules.page.input, *rules.page.output],
        log:
            LOGS / "publish.log",
        params:
            job=job("publish", folder=str(FIGURES)),
        message:
            "copy the results to figures/"


rule all:
    input:
        rules.page.output,
    message:
        "finish"
