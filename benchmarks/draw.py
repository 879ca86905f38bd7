"""Draws the panels that plot.py gives on standard input, as the SVG file that it names."""

import json
import math
import sys

import matplotlib
from matplotlib.figure import Figure

# The background is clear, and these middle tones can be read on a white page and on a black one.
INK, OURS, THEIRS = "#737d89", "#2f81f7", "#9aa4af"
STYLE = {
    **dict.fromkeys(("text.color", "axes.edgecolor", "xtick.color", "ytick.color"), INK),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right"), False),
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.titlelocation": "right",
    "svg.fonttype": "none",
    "svg.hashsalt": "onceward",  # The same figures then give the same file.
}


def main():
    panels = json.load(sys.stdin)
    matplotlib.rcParams.update(STYLE)
    rows = math.ceil(len(panels) / 2)
    figure = Figure(figsize=(11, 2.6 * rows), layout="constrained")
    figure.get_layout_engine().set(hspace=0.1, wspace=0.05)
    for number, panel in enumerate(panels, start=1):
        axes = figure.add_subplot(rows, 2, number, title=panel["title"])
        if "bars" in panel:
            draw_bars(axes, panel["bars"])
        else:
            draw_line(axes, panel["points"])
    figure.savefig(sys.argv[1], transparent=True, metadata={"Date": None, "Creator": None})


def draw_bars(axes, bars):
    for bar in bars:
        name, (lowest, highest) = bar["name"], bar["range"]
        axes.barh(name, bar["median"], height=0.6, color=OURS if bar["is_ours"] else THEIRS)
        axes.plot([lowest, highest], [name, name], color=INK, marker="|")
        axes.annotate(bar["label"], (highest, name), xytext=(6, 0), textcoords="offset points", va="center")
    axes.set_xlim(0, 1.2 * max(bar["range"][1] for bar in bars))
    axes.invert_yaxis()
    axes.tick_params(left=False)
    axes.xaxis.set_visible(False)
    axes.spines["bottom"].set_visible(False)


def draw_line(axes, points):
    across, up = zip(*points, strict=True)
    axes.plot(across, up, color=OURS, marker="o")
    axes.set(xlim=(0, None), ylim=(0, 1.3 * max(up)))
    axes.locator_params(nbins=4)
    axes.xaxis.set_major_formatter("{x:,.0f}")


main()
