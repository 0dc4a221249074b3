SUMMARISED = {  # each summary's experiment
    "lei2018/figure1": "passes",
    "wang2016/figure5": "epochs",
    "wang2016/best_lambda": "tuning",
    **{f"lei2018/{theorem}": theorem for theorem, _ in SETTINGS.theorems},
}
SWEEP = PLAN.evidence("sweep")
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


rule describe:
    input:
        data=[each["data"] for each in DESCRIBED],
        splits=[file for each in DESCRIBED for file in each["splits"]],
    output:
        summary=FIGURES / "datasets.csv",
    log:
        LOGS / "describe.log",
    priority: PAPERS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        datasets=constant(DESCRIBED),
        code=summary_code("describe"),
    message:
        "describe the datasets"
    script:
        "../scripts/describe.py"


rule summarise:
    input:
        measured=summarised_files,
    output:
        summary=FIGURES / "{summary}.csv",
    log:
        LOGS / "summarise/{summary}.log",
    wildcard_constraints:
        summary="|".join(SUMMARISED),
    priority: PAPERS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        evidence=summarised_evidence,
        code=summary_code("summarise"),
    message:
        "summarise {wildcards.summary}"
    script:
        "../scripts/summarise.py"


rule summarise_sweep:
    input:
        measured=files_of(SWEEP),
    output:
        curves=FIGURES / "wang2016/curves.csv",
        optima=FIGURES / "wang2016/optima.csv",
        targets=FIGURES / "wang2016/targets.csv",
    log:
        LOGS / "summarise_sweep.log",
    priority: PAPERS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        evidence=constant(SWEEP),
        plan={"seed": SETTINGS.seed, "figure2_budget": SETTINGS.wang2016.figure2_budget},
        code=summary_code("summarise_sweep"),
    message:
        "summarise the sweep"
    script:
        "../scripts/summarise_sweep.py"


rule illustrate:
    output:
        figure1=FIGURES / "wang2016/figure1.csv",
        figure6=FIGURES / "wang2016/figure6.csv",
        duals=FIGURES / "wang2016/figure6_duals.csv",
    log:
        LOGS / "illustrate.log",
    priority: PAPERS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        bound=dict(SETTINGS.wang2016.figure1, c=SETTINGS.wang2016.c),
        plan=plain(SETTINGS.wang2016.figure6),
        seed=SETTINGS.seed,
        code=summary_code("illustrate"),
    message:
        "work out wang2016's Figures 1 and 6"
    script:
        "../scripts/illustrate.py"


rule judge:
    input:
        measured=files_of(JUDGED),
    output:
        verdicts=FIGURES / "claims.csv",
    log:
        LOGS / "judge.log",
    priority: PAPERS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        evidence=constant(JUDGED),
        claims=constant(SETTINGS.claims),
        seed=SETTINGS.seed,
        code=summary_code("judge", *CLAIMS),
    message:
        "give the verdicts"
    script:
        "../scripts/judge.py"


rule provenance:
    output:
        provenance=FIGURES / "provenance.csv",
    log:
        LOGS / "provenance.log",
    priority: PAPERS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        rows=constant(record(SETTINGS)),
        drivers={name: version(name) for name in ("repass", "snakemake")},
        libraries=PRESENTING,
        code=summary_code("provenance"),
    message:
        "record the settings and versions"
    script:
        "../scripts/provenance.py"
