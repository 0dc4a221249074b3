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


@functools.cache
def content(path):
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def located(file):
    """A user's own file is tracked by its content, since a replacement may have an older date."""
    path = location(file["source"])
    found = {**omit(file, "source"), "path": str(path)}
    if not is_url(file["source"]):
        found["content"] = content(path)
    return found


def splits(paper, wildcards):
    return [OUT / f"splits/{paper}/{wildcards.dataset}/{b}.npz" for b in blocks(SETTINGS[paper])]
