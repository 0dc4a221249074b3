# {solver} is a user's solver or learner, or else the ladder or all the package's solvers.
use rule job as reuse with:
    input:
        data=OUT / "prepared/{dataset}.npz",
    output:
        measured=OUT / "reuse{variant}/{dataset}/{solver}/{block}.npz",
    log:
        LOGS / "reuse{variant}/{dataset}/{solver}/{block}.log",
    params:
        job=partial(job_of, "reuse"),
        code=reuse_code,


REUSED = PLAN.evidence("reuse")


use rule job as summarise_reuse with:
    input:
        measured=files_of(REUSED),
    output:
        multiext(f"{FIGURES}/beyond/reuse", ".csv", "_single_pass.csv", "_learners.csv"),
        multiext(f"{FIGURES}/beyond/ladder", ".csv", "_datasets.csv", "_learners.csv"),
        FIGURES / "beyond/prediction_scores.csv",
    log:
        LOGS / "summarise_reuse.log",
    params:
        evidence=constant(REUSED),
        solvers=constant(SETTINGS.averaged_solvers),
        seed=SETTINGS.seed,
        folder=constant(str(FIGURES / "beyond")),
        code=summary_code("summarise_reuse"),
