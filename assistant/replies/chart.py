"""A distribution as a picture, for channels that can show one."""

import io
import threading
from collections.abc import Sequence

import locales
from assistant.messages import Bar

_DRAWING = threading.Lock()  # matplotlib shares its fonts between threads.


def chart_png(bars: Sequence[Bar], language: str) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    say = locales.catalogue(language, "chart")
    picture = io.BytesIO()
    places = range(len(bars))
    with _DRAWING:
        figure = Figure(figsize=(8, 4.5), dpi=120, layout="constrained")
        axes = figure.subplots()
        axes.bar(places, [bar.count for bar in bars], color="#3b6ea5", label=say("chart.rolled"))
        axes.stairs(
            [bar.expected for bar in bars],
            [place - 0.5 for place in range(len(bars) + 1)],
            baseline=None,
            color="#d9822b",
            linestyle="--",
            linewidth=2,
            label=say("chart.expected"),
        )
        axes.set_xticks(places, [bar.label for bar in bars], parse_math=False)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
        figure.savefig(picture, format="png")
    return picture.getvalue()
