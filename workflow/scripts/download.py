from repass_job import run

from pathlib import Path

from repass.data.download import download
from repass.data.location import location
from repass.plans.datasets import File, Source

OPTIONAL = (
    "Only the study of what a pass is worth needs it, and a whole run makes the papers' results"
    " first. To go on without the study's extra datasets, add --config 'reuse={more_datasets: []}'."
)


def main(saved: Path, file: File, config: dict) -> None:
    sources = {name: Source(**entry) for name, entry in config["datasets"].items()}
    names = [name for name, source in sources.items() if saved in map(location, source.files)]
    advice = sources[names[0]].advice if names else ""
    if set(names) & set(config["reuse"]["more_datasets"]):
        advice = OPTIONAL
    download(file.source, saved, advice, **file.checksums)


run(main)
