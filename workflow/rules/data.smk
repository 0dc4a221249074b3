# If several datasets list a file, the first one's checksums count, so no preset fetches it again.
URLS = {
    location(file).name: file.model_dump()
    for source in reversed(SETTINGS.datasets.values())
    for file in source.files
    if file.is_url
}


# It has no `code`, and so no receipt: `prepare` checks the file against its checksums.
rule download:
    input:
        papers_if_they_can_do_without,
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
        file=download_source,
    message:
        "download {wildcards.file}"
    script:
        "../scripts/download.py"


rule prepare:
    input:
        downloads=dataset_downloads,
    output:
        data=OUT / "prepared/{dataset}.npz",
    log:
        LOGS / "prepare/{dataset}.log",
    priority: DATA_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        job=prepare_job,
        code=prepare_code,
    message:
        "prepare {wildcards.dataset}"
    script:
        "../scripts/prepare.py"


rule split:
    input:
        data=OUT / "prepared/{dataset}.npz",
    output:
        splits=OUT / "splits/{paper}/{dataset}/{block}.npz",
    log:
        LOGS / "split/{paper}/{dataset}/{block}.log",
    priority: DATA_PRIORITY
    conda:
        "../../envs/conda.yaml"
    params:
        job=split_job,
        code=code("split"),
    message:
        "split {wildcards.dataset} for {wildcards.paper}, block {wildcards.block}"
    script:
        "../scripts/split.py"
