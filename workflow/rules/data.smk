rule download:
    output:
        "results/downloads/{file}",
    log:
        "results/downloads/logs/{file}.log",
    wildcard_constraints:
        file=r"[\w.-]+",
    priority: 1
    conda:
        CONDA
    params:
        # Not `job`: new code is no reason to download a verified file again.
        job=lambda w: json.dumps(
            {"script": "download", "settings": DOWNLOADS[w.file]}, sort_keys=True
        ),
    message:
        "download {wildcards.file}"
    shell:
        RUN


rule prepare:
    input:
        lambda w: [location(f["source"]) for f in entry(w)["files"] if is_url(f["source"])],
    output:
        OUT / "prepared/{dataset}.npz",
    log:
        LOGS / "prepare/{dataset}.log",
    priority: 1
    conda:
        CONDA
    params:
        job=lambda w: job(
            "prepare",
            name=NAMES[w.dataset],
            files=[located(file) for file in entry(w)["files"]],
            **pick(entry(w), "scale", "intercept"),
        ),
    message:
        "prepare {wildcards.dataset}"
    shell:
        RUN


# A folder's first experiments wait for this, so that a bad file stops the run at once. After that
# the rule must go: Snakemake ignores changed settings below a job that reruns, even if `ancient`.
READY = OUT / "prepared/ready"

if not READY.exists():

    rule ready:
        input:
            expand(rules.prepare.output, dataset=NAMES),
        output:
            touch(READY),
        log:
            LOGS / "ready.log",
        message:
            "all the data is here"


rule split:
    input:
        rules.prepare.output,
        ancient(READY),
    output:
        OUT / "splits/{paper}/{dataset}/{block}.npz",
    log:
        LOGS / "split/{paper}/{dataset}/{block}.log",
    conda:
        CONDA
    params:
        job=lambda w: job(
            "split",
            seed=SEED,
            paper=w.paper,
            name=NAMES[w.dataset],
            test_share=SETTINGS[w.paper]["test_share"],
            keep=max(WANG["budgets"]) if w.paper == "wang2016" else None,
            **span(SETTINGS[w.paper], w),
        ),
    message:
        "split {wildcards.dataset} for {wildcards.paper}, block {wildcards.block}"
    shell:
        RUN
