"""Every number of the game. A new situation is a line here and its words in `locales/`."""

from rules.situations import Situation

HIGHEST_LEVEL = 3
SCORES = range(2 * HIGHEST_LEVEL + 1)  # A caractéristique plus a compétence.
FUMBLE = 1

GRADES = ("scraped", "fair", "classy", "perfect")  # The last is the critical success.
GRADE_NEEDED = {"effortless": "scraped", "smooth": "fair", "tricky": "classy", "pray": "perfect"}
DEFAULT_DIFFICULTY = "smooth"

SITUATIONS = {
    "effortless": Situation(+20, scale="difficulty"),
    "smooth": Situation(0, scale="difficulty"),
    "tricky": Situation(-10, scale="difficulty"),
    "pray": Situation(-20, scale="difficulty"),
    "surprised": Situation(-10, only=("perception",)),
    "ambush": Situation(+10),
    "prone": Situation(-10, lasting=True),
    "retries": Situation(-10, counted=True),
    # The texts give these no figure.
    "point_blank": Situation(0),
    "metres": Situation(0, counted=True),
    "melee": Situation(0),
    "knockout": Situation(0),
}
LOCATION_SITUATIONS = {"ambush": Situation(+2)}
POINT_BLANK_METRES = 2
COME_ROUND_STEP = -10  # For each turn spent trying, the first included.

OPTIONS = {"house_scale": False}

# The author's thresholds are not known. This stand-in is ours, and every verdict says so.
HOUSE_THRESHOLDS = (40, 55, 75, 95)  # For each grade, at level 0.
HOUSE_STEP = 5  # Each level lowers them all by this much.
HOUSE_SCALE = {
    level: tuple(threshold - HOUSE_STEP * level for threshold in HOUSE_THRESHOLDS)
    for level in SCORES
}
