# If several datasets list a file, the first one's checksums count, so no preset fetches it again.
URLS = {
    location(file).name: {
        "file": file.model_dump(),
        "advice": source.advice,
        "optional": name in SETTINGS.reuse.more_datasets,
    }
    for name, source in reversed(SETTINGS.datasets.items())
    for file in source.files
    if file.is_url
}


use rule job as download with:
    input:
        papers_if_they_can_do_without,
    output:
        saved=update(DOWNLOADS / "{file}"),
    log:
        DOWNLOADS / "logs/{file}.log",
    wildcard_constraints:
        file=r"[\w.-]+",
    priority: DATA_PRIORITY
    localrule: True  # on a cluster, only the login node may have a network
    params:
        job=lambda wildcards: entry(URLS, wildcards.file),
        code=code("download"),


use rule job as prepare with:
    input:
        downloads=lambda wildcards: downloads_of(wildcards.dataset),
    output:
        data=OUT / "prepared/{dataset}.npz",
    log:
        LOGS / "prepare/{dataset}.log",
    priority: DATA_PRIORITY
    params:
        job=prepare_job,
        code=prepare_code,


use rule job as split with:
    input:
        data=OUT / "prepared/{dataset}.npz",
    output:
        splits=OUT / "splits/{paper}/{dataset}/{block}.npz",
    log:
        LOGS / "split/{paper}/{dataset}/{block}.log",
    priority: DATA_PRIORITY
    params:
        job=split_job,
        code=code("split"),
