from repass_job import run

from pathlib import Path

from repass.data.download import download
from repass.data.location import location
from repass.plans.datasets import File, Source


def main(saved: Path, file: File, config: dict) -> None:
    # The advice is no param, since rewording it is no reason to run again.
    sources = {name: Source.model_validate(each) for name, each in config["datasets"].items()}
    name = next((name for name in sources if saved in map(location, sources[name].files)), "")
    advice = sources[name].advice if name else ""
    if name in config["reuse"]["more_datasets"]:
        advice = (
            "Only the study of worth needs it, so the papers' results are not affected. To go on"
            " without that study's own datasets, add --config 'reuse={more_datasets: []}'."
        )
    download(file.source, saved, advice, **file.checksums)


run(main)
