from urllib.parse import urlsplit


def location(source):
    """Where a file is on disk. Only LIBSVM's own files are known by their bare names."""
    if not is_url(source):
        return Path(source).expanduser()
    url = urlsplit(source)
    name = Path(url.path)
    if url.hostname != "www.csie.ntu.edu.tw" or not re.fullmatch(r"[\w.-]+", name.name):
        name = Path(slug(source) + re.sub(r"[^\w.]", "", name.suffix))
    return Path("results", "downloads", name.name)


# The first dataset to list a file speaks for it in every preset, so that none fetches it again.
DOWNLOADS = {
    location(file["source"]).name: {**file, "advice": dataset["advice"]}
    for dataset in reversed(SETTINGS["datasets"].values())
    for file in dataset["files"]
    if is_url(file["source"])
}


def entry(wildcards):
    return SETTINGS["datasets"][NAMES[wildcards.dataset]]


def located(file):
    """A user's own file is tracked by its content, since a replacement may have an older date."""
    path = location(file["source"])
    found = {**omit(file, "source"), "path": str(path)}
    if not is_url(file["source"]):
        with path.open("rb") as stream:
            found["content"] = hashlib.file_digest(stream, "sha256").hexdigest()
    return found


rule download:
    output:
        "results/downloads/{file}",
    log:
        "results/downloads/logs/{file}.log",
    wildcard_constraints:
        file=r"[\w.-]+",
    conda:
        CONDA
    params:
        # Not `job`: new code is no reason to download a verified file again.
        job=lambda w: json.dumps({"script": "download", "settings": DOWNLOADS[w.file]}, sort_keys=True),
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


# Experiments wait for this, so that a bad file stops a run at once. They take it as `ancient`,
# so that a new dataset does not rerun the others.
rule ready:
    input:
        expand(rules.prepare.output, dataset=NAMES),
    output:
        touch(OUT / "prepared/ready"),
    log:
        LOGS / "ready.log",
    message:
        "all the data is here"


rule split:
    input:
        rules.prepare.output,
        ancient(rules.ready.output),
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
