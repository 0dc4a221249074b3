# Our own studies: recycling against averaging, and variants and controls.
PARTS = OUT / "parts"
WANG = SETTINGS.wang2016
AVERAGED = {slug(each.dataset): each for each in PLAN.evidence("averaging")}
AVERAGING = {solver: SETTINGS.averaging(solver) for solver in SETTINGS.averaged_solvers}
SOLVER_FILES = [Path(home_of(plan.solver).__file__) for plan in AVERAGING.values()]
DECOMPOSED = {name: each.only(SETTINGS.decomposed_solvers) for name, each in AVERAGED.items()}
DECOMPOSED_REPEATS = min(SETTINGS.beyond.decomposition.repeats, SETTINGS.averaged_repeats)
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


use rule job as summarise_averaging with:
    input:
        data=OUT / "prepared/{dataset}.npz",
        measured=lambda wildcards: files_of([AVERAGED[wildcards.dataset]]),
    output:
        curves=PARTS / "{dataset}/beyond/averaging.csv",
        strategies=PARTS / "{dataset}/beyond/strategies.csv",
        comparisons=PARTS / "{dataset}/beyond/comparisons.csv",
        advice=PARTS / "{dataset}/advice.csv",
    log:
        LOGS / "summarise_averaging/{dataset}.log",
    params:
        evidence=lambda wildcards: plain(AVERAGED[wildcards.dataset]),
        plans=constant(AVERAGING),
        papers_solvers=WANG.solvers,
        costs=plain(SETTINGS.beyond.nanoseconds),
        trials=min(SETTINGS.beyond.trials, WANG.repeats),
        seed=SETTINGS.seed,
        code=summary_code("summarise_averaging", *SOLVER_FILES),


use rule job as decompose with:
    input:
        data=OUT / "prepared/{dataset}.npz",
        splits=lambda wildcards: splits_of("wang2016", wildcards.dataset, DECOMPOSED_REPEATS),
        measured=lambda wildcards: files_of([DECOMPOSED[wildcards.dataset]]),
    output:
        parts=PARTS / "{dataset}/beyond/decomposition.csv",
    log:
        LOGS / "decompose/{dataset}.log",
    params:
        evidence=lambda wildcards: plain(DECOMPOSED[wildcards.dataset]),
        budget=SETTINGS.decomposed_budget,
        repeats=list(range(DECOMPOSED_REPEATS)),
        goal={"loss": WANG.loss, "metric": WANG.metric, "work": SETTINGS.beyond.decomposition.work},
        code=summary_code("decompose"),


use rule job as collect with:
    input:
        parts=expand(PARTS / "{dataset}/{summary}.csv", dataset=AVERAGED, allow_missing=True),
    output:
        summary=FIGURES / "{summary}.csv",
    log:
        LOGS / "collect/{summary}.log",
    wildcard_constraints:
        summary="advice|beyond/(averaging|strategies|comparisons|decomposition)",
    localrule: True
    params:
        code=code("collect"),


use rule job as judge_variants with:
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
    params:
        variants=constant(VARIANTS),
        controls=constant(CONTROLS),
        code=summary_code("judge_variants", *CLAIMS),
