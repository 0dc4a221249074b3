# {solver} is a user's solver or learner, or else the ladder or all the package's solvers.
use rule job as reuse with:
    input:
        data=OUT / "prepared/{dataset}.npz",
    output:
        measured=OUT / "reuse{variant}/{dataset}/{solver}/{block}.npz",
    log:
        LOGS / "reuse{variant}/{dataset}/{solver}/{block}.log",
    params:
        job=job_of("reuse"),
        code=reuse_code,
    message:
        "reuse rows with {wildcards.solver} on {wildcards.dataset}"


REUSED = PLAN.evidence("reuse")


use rule job as summarise_reuse with:
    input:
        measured=files_of(REUSED),
    output:
        reuse=FIGURES / "beyond/reuse.csv",
        single_pass=FIGURES / "beyond/reuse_single_pass.csv",
        learners=FIGURES / "beyond/reuse_learners.csv",
        ladder=FIGURES / "beyond/ladder.csv",
        ladder_datasets=FIGURES / "beyond/ladder_datasets.csv",
        ladder_learners=FIGURES / "beyond/ladder_learners.csv",
        prediction=FIGURES / "beyond/prediction_scores.csv",
    log:
        LOGS / "summarise_reuse.log",
    params:
        evidence=constant(REUSED),
        solvers=constant(SETTINGS.averaged_solvers),
        seed=SETTINGS.seed,
        code=summary_code("summarise_reuse"),
    message:
        "work out what a pass is worth"
