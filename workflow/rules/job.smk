# A rule that derives from this one names its own script in its param `code`: code("split") runs
# `main` in scripts/split.py. A param `job` is a mapping of further arguments.
rule job:
    log:
        LOGS / "job.log",
    conda:
        "../../envs/conda.yaml"
    message:
        "{rule}: {output[0]}"
    script:
        "../scripts/job.py"
