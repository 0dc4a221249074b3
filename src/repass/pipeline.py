"""Starting the Snakemake workflow, from a checkout or an installed package."""

import argparse
import signal
import subprocess
import sys
from pathlib import Path

import yaml

from repass.errors import InputError
from repass.sources import PACKAGE

ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
PRESETS = ROOT / "workflow" / "presets"
PROFILES = ROOT / "workflow" / "profiles"


def run_workflow(preset: str, arguments: list[str]) -> int:
    """Run Snakemake with config.yaml, then the preset, then the user's files. Return its status."""
    parser = argparse.ArgumentParser(prog="repass", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", type=Path)
    parser.add_argument("--profile")
    ours, rest = parser.parse_known_args(arguments)

    command = [sys.executable, "-m", "snakemake"]
    # Snakemake keeps only its last --configfile option, so all the files go into one.
    overlays = [] if preset == "full" else [PRESETS / f"{preset}.yaml"]
    overlays += [file.resolve() for file in ours.configfile or [] if _read(file)]
    if overlays:
        command += ["--configfile", *map(str, overlays)]
    if ours.profile:
        command += [
            "--profile",
            str(PROFILES / "slurm") if ours.profile == "slurm" else ours.profile,
        ]
    command += ["--workflow-profile", str(PROFILES / "default")]
    command += ["--snakefile", str(ROOT / "Snakefile"), *rest]

    with subprocess.Popen(command) as snakemake:
        # Ctrl-C reaches Snakemake by itself, and it needs a moment to stop its jobs.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: snakemake.terminate())
        return snakemake.wait()


def _read(file: Path) -> dict:
    """A config file's content. Snakemake would answer a bad one with a traceback."""
    try:
        content = yaml.safe_load(file.read_text(encoding="utf-8")) or {}
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    except (UnicodeDecodeError, yaml.YAMLError) as error:
        raise InputError(f"{file} is not YAML in UTF-8: {error}") from None
    if not isinstance(content, dict):
        raise InputError(f"{file} should hold keys and values, as config.yaml does.")
    return content
