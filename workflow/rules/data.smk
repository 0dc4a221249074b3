# If several datasets list a file, the first one's checksums count, so no preset fetches it again.
URLS = {
    location(file).name: file.model_dump()
    for source in reversed(SETTINGS.datasets.values())
    for file in source.files
    if file.is_url
}


# It has no `code`, since new code is no reason to fetch a file again.
rule download:
    output:
        saved=update(DOWNLOADS / "{file}"),
    log:
        DOWNLOADS / "logs/{file}.log",
    wildcard_constraints:
        file=r"[\w.-]+",
    priority: DATA_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        file=url_and_checksums,
    message:
        "download {wildcards.file}"
    script:
        "../scripts/download.py"


rule prepare:
    input:
        downloads=JOBS.prepare["downloads"],
    output:
        data=OUT / "prepared/{dataset}.npz",
    log:
        LOGS / "prepare/{dataset}.log",
    priority: DATA_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        name=JOBS.prepare["name"],
        source=JOBS.prepare["source"],
        contents=JOBS.prepare["contents"],
        code=code("prepare"),
    message:
        "prepare {wildcards.dataset}"
    script:
        "../scripts/prepare.py"


rule split:
    input:
        data=JOBS.split["data"],
    output:
        splits=OUT / "splits/{paper}/{dataset}/{block}.npz",
    log:
        LOGS / "split/{paper}/{dataset}/{block}.log",
    priority: DATA_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        plan=JOBS.split["plan"],
        seed=JOBS.split["seed"],
        repeats=JOBS.split["repeats"],
        code=code("split"),
    message:
        "split {wildcards.dataset} for {wildcards.paper}, block {wildcards.block}"
    script:
        "../scripts/split.py"
