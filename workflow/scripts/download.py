from repass_job import run

from pathlib import Path

from repass.data.download import download
from repass.data.location import location
from repass.plans.datasets import File, Source


def main(saved: Path, file: File, config: dict) -> None:
    # The advice is no param, since rewording it is no reason to run again.
    sources = map(Source.model_validate, config["datasets"].values())
    advice = [each.advice for each in sources if saved in map(location, each.files)]
    download(file.source, saved, advice[0] if advice else "", **file.checksums)


run(main)
