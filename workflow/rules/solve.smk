# A job measures one block of repeats. A variant is only another value of {variant} and {dataset}.
use rule job as passes with:
    input:
        data=OUT / "prepared/{dataset}.npz",
        splits=OUT / "splits/lei2018/{dataset}/{block}.npz",
    output:
        measured=OUT / "passes{variant}/{dataset}/{block}.npz",
    log:
        LOGS / "passes{variant}/{dataset}/{block}.log",
    priority: papers_before_variants
    params:
        job=partial(job_of, "passes"),
        code=code("passes"),


use rule job as sweep with:
    input:
        data=OUT / "prepared/{dataset}.npz",
        splits=OUT / "splits/wang2016/{dataset}/{block}.npz",
    output:
        measured=OUT / "sweep{variant}/{dataset}/{solver}/{block}.npz",
    log:
        LOGS / "sweep{variant}/{dataset}/{solver}/{block}.log",
    priority: papers_before_variants
    params:
        job=partial(job_of, "sweep"),
        code=partial(sweep_code, "sweep"),


use rule sweep as averaging with:
    output:
        measured=OUT / "averaging{variant}/{dataset}/{solver}/{block}.npz",
    log:
        LOGS / "averaging{variant}/{dataset}/{solver}/{block}.log",
    priority: VARIANTS_PRIORITY  # one of them reads it
    params:
        job=partial(job_of, "averaging"),
        code=partial(sweep_code, "averaging"),


use rule job as epochs with:
    input:
        data=OUT / "prepared/{dataset}.npz",
    output:
        measured=OUT / "epochs{variant}/{dataset}/{block}.npz",
    log:
        LOGS / "epochs{variant}/{dataset}/{block}.log",
    priority: papers_before_variants
    params:
        job=partial(job_of, "epochs"),
        code=code("epochs"),


use rule sweep as tuning with:
    output:
        measured=OUT / "tuning{variant}/{dataset}/{block}.npz",
    log:
        LOGS / "tuning{variant}/{dataset}/{block}.log",
    params:
        job=partial(job_of, "tuning"),
        code=code("tuning"),


# Here {dataset} is the theorem, which has a synthetic problem of its own.
use rule job as theorem with:
    output:
        measured=OUT / "theorems{variant}/{dataset}/{block}.npz",
    log:
        LOGS / "theorem{variant}/{dataset}/{block}.log",
    priority: papers_before_variants
    params:
        job=partial(job_of, "theorem"),
        code=code("theorem"),
