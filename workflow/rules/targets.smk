rule all:
    default_target: not PUBLISHES
    input:
        rules.article.output,
    message:
        "finish"


rule papers:
    input:
        in_figures(papers_files(SETTINGS)),
    message:
        "finish the papers' figures, tables and verdicts"


# It has no output, or the committed files would count as a finished run.
rule publish:
    default_target: PUBLISHES
    input:
        results=in_figures(files_for(SETTINGS)),
    log:
        LOGS / "publish.log",
    conda:
        "../../envs/conda.yaml"
    params:
        folder=constant(str(FIGURES)),
    message:
        "copy the results to figures/"
    script:
        "../scripts/publish.py"


for step in STEPS:

    rule:
        name:
            f"all_{step}"
        input:
            files_of_step(step),
        message:
            f"finish the step {step}"
