"""The one look of every figure. Build and save a figure inside `with journal_style():`."""

import functools
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font
from matplotlib.rcsetup import cycler
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, NullLocator
from PIL import Image

from repass.files import replacing

PAGE_WIDTH = 7.0  # inches

# A hue stands for a solver, which declares it. All else has shades of one hue, or of grey.
GREY = "#555555"
FONTS = ["STIXGeneral", "DejaVu Sans"]  # both ship with Matplotlib

_SETTINGS: dict[Any, Any] = {
    "font.family": FONTS,
    "mathtext.fontset": "stix",
    "font.size": 8.5,
    "axes.titlesize": "medium",
    "axes.titlepad": 4,
    "axes.titley": 1,  # or each drawing would search for a place
    "figure.labelsize": 9,
    "xtick.labelsize": 7.5,
    "ytick.labelsize": 7.5,
    "axes.prop_cycle": cycler(color=[GREY]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#E6E6E6",
    "grid.linewidth": 0.5,
    "xtick.major.size": 2,
    "ytick.major.size": 2,
    "lines.linewidth": 1.1,
    "lines.markersize": 4,
    "legend.frameon": False,
    "legend.columnspacing": 1.4,
    "legend.handletextpad": 0.5,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "figure.dpi": 220,
}
_NO_STAMPS = {"CreationDate": None, "Creator": None, "Producer": None}


def journal_style() -> AbstractContextManager[None]:
    """Our settings over Matplotlib's defaults, whatever the user's matplotlibrc says."""
    return matplotlib.style.context(["default", _SETTINGS])


def shades(colour: str, count: int) -> list[str]:
    """From dark to light."""
    rgb, steps = np.array(to_rgb(colour)), np.linspace(-0.55, 0.3, count) * (count > 1)
    return [to_hex(tuple(rgb + step * (1 - rgb if step > 0 else rgb))) for step in steps]


def literal(text: str) -> str:
    """A user's text, kept from being read as mathematics."""
    return text.replace("$", r"\$")


def save(figure: Figure, stem: Path) -> None:
    """Write `stem`.pdf and `stem`.png, with no date or version in them."""
    _tidy_axes(figure)
    for text in figure.findobj(Text):
        if others := {font for font in map(_font_with, text.get_text()) if font not in FONTS}:
            text.set_fontfamily([*FONTS, *sorted(others, key=_preference)])
    canvas = FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():  # once, where Matplotlib would for each file
        engine.execute(figure)
    figure.set_layout_engine(None)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    # A palette makes the pages a third of the size. Without k-means, its greys would take a tint.
    picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    with replacing(stem.with_name(f"{stem.name}.png")) as scratch:
        picture.save(scratch, dpi=(figure.dpi,) * 2)
    with replacing(stem.with_name(f"{stem.name}.pdf")) as scratch:
        figure.savefig(scratch, metadata=_NO_STAMPS)


@functools.cache
def _font_with(character: str) -> str:
    """A user's name may be in any script."""
    fonts = sorted(fontManager.ttflist, key=lambda font: _preference(font.name))
    having = (font.name for font in fonts if get_font(font.fname).get_char_index(ord(character)))
    return next(having, FONTS[0]) if not character.isascii() else FONTS[0]


def _preference(family: str) -> tuple:
    """Matplotlib's last resort has a sign for every script, but no letters."""
    return family not in FONTS, family.startswith("Last Resort"), family


def _tidy_axes(figure: Figure) -> None:
    """Ticks and the measuring of text are most of the work of drawing, so have few."""
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        axis.set_minor_locator(NullLocator())
        low, high = axis.get_view_interval()
        if isinstance(axis.get_major_locator(), LogLocator) and high < 200 * low:
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))  # its powers of ten are too few
            axis.set_major_formatter("{x:,.10g}")
        if not axis.get_label_text():
            axis.set_label_coords(0.5, 0.5)  # an empty label needs no search for a place
