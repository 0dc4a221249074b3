rule passes:
    input:
        rules.prepare.output,
        OUT / "splits/lei2018/{dataset}/{block}.npz",
    output:
        OUT / "passes/{dataset}/{block}.npz",
    log:
        LOGS / "passes/{dataset}/{block}.log",
    conda:
        CONDA
    params:
        job=lambda w: job(
            "passes",
            seed=SEED,
            name=NAMES[w.dataset],
            **omit(LEI, "datasets", "test_share", "repeats", "block"),
        ),
    message:
        "many passes on {wildcards.dataset}, block {wildcards.block}"
    shell:
        RUN


rule theorem:
    input:
        ancient(READY),
    output:
        OUT / "theorems/{theorem}/{block}.npz",
    log:
        LOGS / "theorem/{theorem}/{block}.log",
    conda:
        CONDA
    params:
        job=lambda w: job(
            "theorem",
            [f"experiments/{w.theorem}.py"],
            seed=SEED,
            name=w.theorem,
            **span(THEOREMS[w.theorem], w),
            **omit(THEOREMS[w.theorem], "repeats", "block"),
        ),
    message:
        "measure {wildcards.theorem}, block {wildcards.block}"
    shell:
        RUN


rule sweep:
    input:
        rules.prepare.output,
        OUT / "splits/wang2016/{dataset}/{block}.npz",
    output:
        OUT / "sweep/{dataset}/{solver}/{block}.npz",
    log:
        LOGS / "sweep/{dataset}/{solver}/{block}.log",
    conda:
        CONDA
    params:
        job=lambda w: job(
            "sweep",
            [f"solvers/{w.solver}.py"],
            seed=SEED,
            name=NAMES[w.dataset],
            solver=w.solver,
            grid=WANG["grids"][w.solver],
            **pick(WANG, "samplings", "budgets", "c"),
        ),
    message:
        "sweep {wildcards.solver} on {wildcards.dataset}, block {wildcards.block}"
    shell:
        RUN


rule epochs:
    input:
        rules.prepare.output,
        ancient(READY),
    output:
        OUT / "epochs/{dataset}/{block}.npz",
    log:
        LOGS / "epochs/{dataset}/{block}.log",
    conda:
        CONDA
    params:
        job=lambda w: job(
            "epochs",
            seed=SEED,
            name=NAMES[w.dataset],
            **span(WANG["figure5"], w),
            **omit(WANG["figure5"], "repeats", "block"),
        ),
    message:
        "inside SDCA's epochs on {wildcards.dataset}, block {wildcards.block}"
    shell:
        RUN
