# Each dataset is summarised on its own into parts/, and `collect` stacks the parts.
PARTS = OUT / "parts"

COLLECTED = {
    "datasets": [f"{paper}/{dataset}/facts" for paper in PAPERS for dataset in SLUGS[paper]],
    "lei2018/figure1": expand("lei2018/{dataset}/figure1", dataset=SLUGS["lei2018"]),
    "advice": expand("wang2016/{dataset}/advice", dataset=SLUGS["wang2016"]),
    **{
        f"wang2016/{name}": expand(f"wang2016/{{dataset}}/{name}", dataset=SLUGS["wang2016"])
        for name in ("curves", "optima", "targets", "figure5")
    },
}
COLLECTED = {summary: parts for summary, parts in COLLECTED.items() if parts}


rule describe:
    input:
        rules.prepare.output,
        lambda w: splits(w.paper, w),
    output:
        PARTS / "{paper}/{dataset}/facts.csv",
    log:
        LOGS / "describe/{paper}/{dataset}.log",
    conda:
        CONDA
    params:
        job=lambda w: job(
            "describe",
            packages=PRESENTING,
            paper=w.paper,
            name=NAMES[w.dataset],
            repeats=SETTINGS[w.paper]["repeats"],
            files=[Path(file["source"]).name for file in entry(w)["files"]],
            **pick(entry(w), "title", "scale", "intercept"),
        ),
    message:
        "describe {wildcards.dataset} for {wildcards.paper}"
    shell:
        RUN


rule summarise_passes:
    input:
        PARTS / "lei2018/{dataset}/facts.csv",
        expand(rules.passes.output, block=blocks(LEI), allow_missing=True),
    output:
        multiext(f"{PARTS}/lei2018/{{dataset}}/figure1", ".csv", ".json"),
    log:
        LOGS / "summarise_passes/{dataset}.log",
    conda:
        CONDA
    params:
        job=lambda w: judging("summarise_passes", w, repeats=LEI["repeats"]),
    message:
        "summarise the passes on {wildcards.dataset}"
    shell:
        RUN


rule summarise_sweep:
    input:
        [
            OUT / f"sweep/{{dataset}}/{solver}/{block}.npz"
            for solver in WANG["solvers"]
            for block in blocks(WANG)
        ],
    output:
        [
            PARTS / "wang2016/{dataset}" / name
            for name in ("curves.csv", "optima.csv", "targets.csv", "advice.csv", "sweep.json")
        ],
    log:
        LOGS / "summarise_sweep/{dataset}.log",
    conda:
        CONDA
    params:
        job=lambda w: judging(
            "summarise_sweep", w, **pick(WANG, "solvers", "repeats", "figure2_budget")
        ),
    message:
        "summarise the sweep on {wildcards.dataset}"
    shell:
        RUN


rule summarise_epochs:
    input:
        expand(rules.epochs.output, block=blocks(WANG["figure5"]), allow_missing=True),
    output:
        multiext(f"{PARTS}/wang2016/{{dataset}}/figure5", ".csv", ".json"),
    log:
        LOGS / "summarise_epochs/{dataset}.log",
    conda:
        CONDA
    params:
        job=lambda w: judging("summarise_epochs", w, repeats=WANG["figure5"]["repeats"]),
    message:
        "summarise SDCA's epochs on {wildcards.dataset}"
    shell:
        RUN


rule summarise_theorem:
    input:
        lambda w: expand(rules.theorem.output, block=blocks(THEOREMS[w.theorem]), **w),
    output:
        FIGURES / "lei2018/{theorem}.csv",
        PARTS / "{theorem}.json",
    log:
        LOGS / "summarise_theorem/{theorem}.log",
    conda:
        CONDA
    params:
        job=lambda w: job(
            "summarise_theorem",
            packages=PRESENTING,
            seed=SEED,
            name=w.theorem,
            margins=omit(SETTINGS["claims"], "L2"),
            **omit(THEOREMS[w.theorem], "block"),
        ),
    message:
        "summarise {wildcards.theorem}"
    shell:
        RUN


rule illustrate:
    output:
        [FIGURES / f"wang2016/{name}.csv" for name in ("figure1", "figure6", "figure6_duals")],
        PARTS / "example.json",
    log:
        LOGS / "illustrate.log",
    conda:
        CONDA
    params:
        job=job("illustrate", [], PRESENTING, seed=SEED, **pick(WANG, "c", "figure1", "figure6")),
    message:
        "work out wang2016's Figures 1 and 6"
    shell:
        RUN


rule collect:
    input:
        lambda w: [PARTS / f"{part}.csv" for part in COLLECTED[w.summary]],
    output:
        FIGURES / "{summary}.csv",
    log:
        LOGS / "collect/{summary}.log",
    wildcard_constraints:
        summary="|".join(COLLECTED) or "datasets",
    conda:
        CONDA
    params:
        # The parts are named again, since Snakemake does not notice inputs changing order.
        job=lambda w: job("collect", parts=COLLECTED[w.summary]),
    message:
        "collect {wildcards.summary}.csv"
    shell:
        RUN


CLAIMS = [
    *expand("lei2018/{dataset}/figure1", dataset=SLUGS["lei2018"]),
    *expand("wang2016/{dataset}/{part}", dataset=SLUGS["wang2016"], part=["sweep", "figure5"]),
    *([*THEOREMS, "example"] if SETTINGS["synthetic"] else []),
]


rule judge:
    input:
        [PARTS / f"{part}.json" for part in CLAIMS],
    output:
        FIGURES / "claims.csv",
    log:
        LOGS / "judge.log",
    conda:
        CONDA
    params:
        job=job("judge", [], PRESENTING, margins=SETTINGS["claims"], parts=CLAIMS),
    message:
        "give the verdicts"
    shell:
        RUN


rule provenance:
    output:
        FIGURES / "provenance.csv",
    log:
        LOGS / "provenance.log",
    conda:
        CONDA
    params:
        job=job(
            "provenance",
            packages=PRESENTING,
            driver={name: version(name) for name in ("repass", "snakemake")},
            libraries=PRESENTING,
            settings={**omit(SETTINGS, "out", "datasets"), "theorems": THEOREMS},
        ),
    message:
        "record the settings and versions"
    shell:
        RUN
