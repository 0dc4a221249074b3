# Our own studies: recycling against averaging, and variants and controls.
PARTS = OUT / "parts"
WANG = SETTINGS.wang2016
AVERAGED = {slug(each.dataset): each for each in PLAN.evidence("averaging")}
AVERAGING = {solver: SETTINGS.averaging(solver) for solver in SETTINGS.averaged_solvers}
SOLVER_FILES = [Path(home_of(plan.solver).__file__) for plan in AVERAGING.values()]
DECOMPOSITION = dict(
    SETTINGS.beyond.decomposition,
    solvers=SETTINGS.decomposed_solvers,
    budget=SETTINGS.decomposed_budget,
    repeats=min(SETTINGS.beyond.decomposition.repeats, SETTINGS.averaged_repeats),
)
VARIANTS = [
    {
        "name": name,
        "evidence": PLAN.variants[name],
        "on_whole_run": PLAN.on_whole_run.get(name, []),
        "claims": own.claims,
        "seed": own.seed,
        "simultaneous": own.robustness.simultaneous,
    }
    for name, own in PLAN.variant_settings.items()
]
CONTROLS = {"evidence": PLAN.controls, "claims": SETTINGS.claims, "seed": SETTINGS.seed}
VARIED = [
    each for case in [*VARIANTS, CONTROLS] for own in case["evidence"].values() for each in own
]


rule summarise_averaging:
    input:
        data=OUT / "prepared/{dataset}.npz",
        blocks=averaged_blocks(AVERAGING),
    output:
        curves=PARTS / "{dataset}/averaging.csv",
        strategies=PARTS / "{dataset}/strategies.csv",
        comparisons=PARTS / "{dataset}/comparisons.csv",
        advice=PARTS / "{dataset}/advice.csv",
    log:
        LOGS / "summarise_averaging/{dataset}.log",
    conda:
        "../../envs/conda.yaml"
    params:
        plans=constant(list(AVERAGING.items())),
        papers_solvers=WANG.solvers,
        costs=plain(SETTINGS.beyond.nanoseconds),
        counts={"repeats": SETTINGS.averaged_repeats, "trials": SETTINGS.trials},
        seed=SETTINGS.seed,
        code=summary_code("summarise_averaging", *SOLVER_FILES),
    message:
        "summarise the averaging on {wildcards.dataset}"
    script:
        "../scripts/summarise_averaging.py"


rule decompose:
    input:
        data=OUT / "prepared/{dataset}.npz",
        splits=decomposed_splits,
        blocks=averaged_blocks(DECOMPOSITION["solvers"]),
    output:
        parts=PARTS / "{dataset}/decomposition.csv",
    log:
        LOGS / "decompose/{dataset}.log",
    conda:
        "../../envs/conda.yaml"
    params:
        plan=DECOMPOSITION,
        objective={"loss": WANG.loss, "metric": WANG.metric},
        tuned_on=SETTINGS.averaged_repeats,
        code=summary_code("decompose"),
    message:
        "decompose the error on {wildcards.dataset}"
    script:
        "../scripts/decompose.py"


rule collect:
    input:
        parts=parts_of,
    output:
        summary=FIGURES / "{summary}.csv",
    log:
        LOGS / "collect/{summary}.log",
    wildcard_constraints:
        summary="advice|beyond/(averaging|strategies|comparisons|decomposition)",
    conda:
        "../../envs/conda.yaml"
    params:
        code=code("collect"),
    message:
        "collect {wildcards.summary}.csv"
    script:
        "../scripts/collect.py"


rule judge_variants:
    input:
        measured=files_of(VARIED),
        verdicts=FIGURES / "claims.csv",
    output:
        variants_file=FIGURES / "beyond/variants.csv",
        controls_file=FIGURES / "beyond/controls.csv",
        summary=FIGURES / "beyond/robustness.csv",
    log:
        LOGS / "judge_variants.log",
    priority: VARIANTS_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        variants=constant(VARIANTS),
        controls=constant(CONTROLS),
        code=summary_code("judge_variants", *CLAIMS),
    message:
        "judge the variants and controls"
    script:
        "../scripts/judge_variants.py"
