"""Every number of the game. A new situation is a line here and its words in `locales/`."""

from rules.game import Use
from rules.situations import Situation

MODIFIER_CAP = 60
BOOK_TEAMWORK_CAP = 30
AUTOMATIC_TARGET = 99  # With time taken.
NOTABLE_MARGIN = 30  # An excellent success, or a severe failure.

SITUATIONS = {
    "effortless": Situation(+30, scale="difficulty"),
    "very_easy": Situation(+20, scale="difficulty"),
    "easy": Situation(+10, scale="difficulty"),
    "average": Situation(0, scale="difficulty"),
    "hard": Situation(-10, scale="difficulty"),
    "very_hard": Situation(-20, scale="difficulty"),
    "extremely_hard": Situation(-30, scale="difficulty"),
    "helpers": Situation(+10, cap=60, counted=True),
    "retries": Situation(-10, cap=60, counted=True),
    "minutes": Situation(+10, cap=60, counted=True, scale="time"),
    "extra_halves": Situation(+10, cap=60, counted=True, scale="time"),
    "substitute": Situation(-30),
    "specialisation": Situation(+10),
    "wounds": Situation(-10, counted=True),
    "traumas": Situation(-10, counted=True),
    "distracted": Situation(-20, only=("perception",), lasting=True),
    # Borrowed from Les règles Indécises.
    "surprised": Situation(-10, only=("perception",)),
    "ambush": Situation(+10),
    "prone": Situation(-10, lasting=True),
    # Combat.
    "quick_aim": Situation(+10, scale="aim"),
    "full_aim": Situation(+30, scale="aim"),
    "smartlink": Situation(+10),
    "point_blank": Situation(+10, scale="range"),
    "medium_range": Situation(-10, scale="range"),
    "long_range": Situation(-20, scale="range"),
    "extreme_range": Situation(-30, scale="range"),
    "minor_cover": Situation(-10, scale="cover"),
    "moderate_cover": Situation(-20, scale="cover"),
    "major_cover": Situation(-30, scale="cover"),
    "dim_light": Situation(-10, scale="sight"),
    "very_dim_light": Situation(-20, scale="sight"),
    "blind": Situation(-30, scale="sight", lasting=True),
    "off_hand": Situation(-20),
    "high_ground": Situation(+20),
    "running": Situation(-20),
    "called_shot": Situation(-10),
    "full_defence": Situation(+30),
}

OPTIONS = {"book": False, "take_time": True}

STATS = ("durability", "moxie", "speed", "energy_armour", "kinetic_armour")
HIGHEST_APTITUDE = 40
HIGHEST_MOXIE = 10
HIGHEST_SPEED = 4
USES = {
    "ignore_penalties": Use("moxie"),
    "flip": Use("moxie", after_roll=True),
    "upgrade": Use("moxie", after_roll=True),
    "soften": Use("moxie", after_roll=True),
    "go_first": Use("moxie", on_initiative=True),
}

INITIATIVE_DIVISOR = 5  # Of INT + REF, rounded up.
DAMAGE_BY_MARGIN = {60: 10, 30: 5}  # From this margin of success, this much more.
DAMAGE_BONUS_DIVISOR = 10  # Of SOM, rounded down.
THRESHOLD_DIVISOR = 5  # Of Durability for a wound, of Lucidity for a trauma, rounded up.
LUCIDITY_PER_WILLPOWER = 2
BIOMORPH_DEATH = 1.5  # Times Durability.
SYNTHMORPH_DEATH = 2
INSANITY = 2  # Times Lucidity.
TRAUMAS_PER_DISORDER = 4
