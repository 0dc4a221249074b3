SUMMARISED = {
    "lei2018/figure1": PLAN.evidence("passes"),
    **{f"wang2016/{name}": PLAN.evidence("sweep") for name in ("curves", "optima", "targets")},
    "wang2016/figure5": PLAN.evidence("epochs"),
    "wang2016/best_lambda": PLAN.evidence("tuning"),
    **{f"lei2018/{theorem}": PLAN.evidence(theorem) for theorem, _ in SETTINGS.theorems},
}
SUMMARISED["lei2018/theorem3"] += PLAN.controls.get("L4", [])  # its figure shows its control
EXPERIMENTS = ["passes", "sweep", "epochs", "tuning", *dict(SETTINGS.theorems), "example"]
JUDGED = [each for experiment in EXPERIMENTS for each in PLAN.evidence(experiment)]
DESCRIBED = [
    {
        "paper": paper,
        "source": SETTINGS.datasets[name],
        "data": rules.prepare.output.data.format(dataset=slug(name)),
        "splits": splits_of(paper, slug(name), own.repeats),
        "repeats": own.repeats,
    }
    for paper, own in [("lei2018", SETTINGS.lei2018), ("wang2016", SETTINGS.wang2016)]
    for name in own.datasets
]


use rule job as describe with:
    input:
        data=[each["data"] for each in DESCRIBED],
        splits=[file for each in DESCRIBED for file in each["splits"]],
    output:
        summary=FIGURES / "datasets.csv",
    log:
        LOGS / "describe.log",
    priority: PAPERS_PRIORITY
    params:
        datasets=constant(DESCRIBED),
        code=summary_code("describe"),


use rule job as summarise with:
    input:
        measured=lambda wildcards: files_of(SUMMARISED[wildcards.summary]),
    output:
        summary=FIGURES / "{summary}.csv",
    log:
        LOGS / "summarise/{summary}.log",
    wildcard_constraints:
        summary="|".join(SUMMARISED),
    priority: PAPERS_PRIORITY
    params:
        evidence=lambda wildcards: plain(SUMMARISED[wildcards.summary]),
        job={"seed": SETTINGS.seed, "figure2_budget": SETTINGS.wang2016.figure2_budget},
        code=summary_code("summarise"),


use rule job as illustrate with:
    output:
        figure1=FIGURES / "wang2016/figure1.csv",
        figure6=FIGURES / "wang2016/figure6.csv",
        duals=FIGURES / "wang2016/figure6_duals.csv",
    log:
        LOGS / "illustrate.log",
    priority: PAPERS_PRIORITY
    params:
        bound=dict(SETTINGS.wang2016.figure1, c=SETTINGS.wang2016.c),
        plan=plain(SETTINGS.wang2016.figure6),
        seed=SETTINGS.seed,
        code=summary_code("illustrate"),


use rule job as judge with:
    input:
        measured=files_of(JUDGED),
    output:
        verdicts=FIGURES / "claims.csv",
    log:
        LOGS / "judge.log",
    priority: PAPERS_PRIORITY
    params:
        evidence=constant(JUDGED),
        claims=constant(SETTINGS.claims),
        seed=SETTINGS.seed,
        code=summary_code("judge", *CLAIMS),


use rule job as provenance with:
    output:
        provenance=FIGURES / "provenance.csv",
    log:
        LOGS / "provenance.log",
    priority: PAPERS_PRIORITY
    localrule: True
    params:
        rows=constant(record(SETTINGS)),
        drivers={name: version(name) for name in ("repass", "snakemake")},
        libraries=PRESENTING,
        code=summary_code("provenance"),
