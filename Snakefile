"""Replicates Lei & Tang (2018) and Wang, Wang & Srebro (2016). Start it with ./run."""

from snakemake.utils import min_version

min_version("9.27")


configfile: Path(workflow.basedir, "workflow", "datasets.yaml")
configfile: Path(workflow.basedir, "config.yaml")


include: "workflow/rules/common.smk"  # settings, paths, and what makes a job rerun
include: "workflow/rules/guard.smk"  # one run at a time, and a plain word on failure
include: "workflow/rules/data.smk"  # download → prepare → split
include: "workflow/rules/solve.smk"  # splits → measurements
include: "workflow/rules/summarise.smk"  # measurements → summary CSVs and verdicts
include: "workflow/rules/draw.smk"  # summary CSVs → figures, tables and the report


rule all:
    default_target: not PUBLISHES
    input:
        rules.page.output,
