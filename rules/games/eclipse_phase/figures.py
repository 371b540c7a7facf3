"""The figures of a fight."""

INITIATIVE_DIVISOR = 5  # Of INT + REF, rounded up.
DAMAGE_BY_MARGIN = {60: 10, 30: 5}  # From this margin of success, this much more.
DAMAGE_BONUS_DIVISOR = 10  # Of SOM, rounded down.
THRESHOLD_DIVISOR = 5  # Of Durability for a wound, of Lucidity for a trauma, rounded up.
LUCIDITY_PER_WILLPOWER = 2
BIOMORPH_DEATH = 1.5  # Times Durability.
SYNTHMORPH_DEATH = 2
INSANITY = 2  # Times Lucidity.
TRAUMAS_PER_DISORDER = 4
