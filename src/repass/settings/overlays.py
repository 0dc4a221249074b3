"""Settings in layers: the full protocol, then a preset, then the user's changes."""

import functools
from pathlib import Path
from typing import Any

from repass.errors import InputError
from repass.settings.names import rewritten
from repass.settings.reading import Overlay, read_overlay
from repass.sources import ROOT

DEFAULTS = ROOT / "workflow" / "datasets.yaml", ROOT / "config.yaml"
PRESETS = {
    "full": "the whole replication, copied to figures/ (the default)",
    "gisette-1k": "the same, with 1,000 of gisette's 7,000 rows",
    "quick": "every figure and table on the real data, with few repeats",
    "demo": "every figure and table on small built-in data, with no network",
    "redraw": "figures/ drawn again from its summary CSVs, with no data",
}


def preset_files(preset: str) -> list[Path]:
    files = {file.stem: [file] for file in ROOT.glob("workflow/presets/*.yaml")}
    files["full"] = []  # config.yaml is the full protocol
    if preset not in files:
        raise InputError(f"the preset {preset!r} is not one of {', '.join(sorted(files))}.")
    return files[preset]


def layered(*overlays: str | Path | Overlay) -> Overlay:
    """Each file or mapping over those before. Mappings merge, and any other value replaces."""
    layers = [each if isinstance(each, dict) else read_overlay(Path(each)) for each in overlays]
    return functools.reduce(_merged, map(rewritten, layers), {})


def _merged(below: Any, above: Any) -> Any:
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    return below | {key: _merged(below.get(key), value) for key, value in above.items()}
