# A job measures one block of repeats. repass/pipeline/jobs.py has the table of their values.
rule passes:
    input:
        data=JOBS.passes["data"],
        splits=JOBS.passes["splits"],
    output:
        measured=OUT / "passes/{dataset}/{block}.npz",
    log:
        LOGS / "passes/{dataset}/{block}.log",
    priority: JOBS.passes["priority"]
    conda:
        "../../envs/conda.yaml"
    params:
        plan=JOBS.passes["plan"],
        seed=JOBS.passes["seed"],
        repeats=JOBS.passes["repeats"],
        code=JOBS.passes["code"],
    message:
        "many passes on {wildcards.dataset}, block {wildcards.block}"
    script:
        "../scripts/passes.py"


rule sweep:
    input:
        data=JOBS.sweep["data"],
        splits=JOBS.sweep["splits"],
    output:
        measured=OUT / "sweep/{dataset}/{solver}/{block}.npz",
    log:
        LOGS / "sweep/{dataset}/{solver}/{block}.log",
    priority: JOBS.sweep["priority"]
    conda:
        "../../envs/conda.yaml"
    params:
        plan=JOBS.sweep["plan"],
        seed=JOBS.sweep["seed"],
        repeats=JOBS.sweep["repeats"],
        code=JOBS.sweep["code"],
    message:
        "sweep {wildcards.solver} on {wildcards.dataset}, block {wildcards.block}"
    script:
        "../scripts/sweep.py"


rule epochs:
    input:
        data=JOBS.epochs["data"],
    output:
        measured=OUT / "epochs/{dataset}/{block}.npz",
    log:
        LOGS / "epochs/{dataset}/{block}.log",
    priority: JOBS.epochs["priority"]
    conda:
        "../../envs/conda.yaml"
    params:
        plan=JOBS.epochs["plan"],
        seed=JOBS.epochs["seed"],
        repeats=JOBS.epochs["repeats"],
        code=JOBS.epochs["code"],
    message:
        "inside SDCA's epochs on {wildcards.dataset}, block {wildcards.block}"
    script:
        "../scripts/epochs.py"


rule tuning:
    input:
        data=JOBS.tuning["data"],
        splits=JOBS.tuning["splits"],
    output:
        measured=OUT / "tuning/{dataset}/{block}.npz",
    log:
        LOGS / "tuning/{dataset}/{block}.log",
    priority: JOBS.tuning["priority"]
    conda:
        "../../envs/conda.yaml"
    params:
        plan=JOBS.tuning["plan"],
        repeats=JOBS.tuning["repeats"],
        code=JOBS.tuning["code"],
    message:
        "find the best λ on {wildcards.dataset}"
    script:
        "../scripts/tuning.py"


rule theorem:
    output:
        measured=OUT / "theorems/{dataset}/{block}.npz",
    log:
        LOGS / "theorem/{dataset}/{block}.log",
    priority: PAPERS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        name=JOBS.theorem["name"],
        plan=JOBS.theorem["plan"],
        seed=JOBS.theorem["seed"],
        repeats=JOBS.theorem["repeats"],
        code=JOBS.theorem["code"],
    message:
        "measure {wildcards.dataset}, block {wildcards.block}"
    script:
        "../scripts/theorem.py"
