"""The 7 aptitudes and the 49 skills."""

APTITUDES = ("cog", "coo", "int", "ref", "sav", "som", "wil")

_BY_APTITUDE = {
    "cog": "academics demolitions hardware infosec interest interfacing medicine profession"
    " programming research",
    "coo": "beam_weapons exotic_ranged_weapon infiltration kinetic_weapons palming seeker_weapons"
    " spray_weapons throwing_weapons",
    "int": "art disguise gunnery investigation language navigation perception psychosurgery"
    " scrounging sense",
    "ref": "fray free_fall pilot",
    "sav": "animal_handling deception impersonation intimidation kinesics networking persuasion"
    " protocol",
    "som": "blades climbing clubs exotic_melee_weapon flight freerunning swimming unarmed_combat",
    "wil": "control psi_assault",
}
LINKED_APTITUDE = {
    skill: aptitude for aptitude, skills in _BY_APTITUDE.items() for skill in skills.split()
}

NO_DEFAULT = frozenset({"control", "demolitions", "infosec", "programming", "psi_assault", "sense"})
FIELD_SKILLS = frozenset(
    {
        "academics",
        "art",
        "exotic_melee_weapon",
        "exotic_ranged_weapon",
        "hardware",
        "interest",
        "language",
        "medicine",
        "networking",
        "pilot",
        "profession",
    }
)

MELEE_SKILLS = ("unarmed_combat", "blades", "clubs", "exotic_melee_weapon")
RANGED_SKILLS = frozenset(
    {
        "beam_weapons",
        "exotic_ranged_weapon",
        "gunnery",
        "kinetic_weapons",
        "seeker_weapons",
        "spray_weapons",
        "throwing_weapons",
    }
)
MUSCLE_POWERED = frozenset({*MELEE_SKILLS, "throwing_weapons"})
ENERGY_SKILLS = frozenset({"beam_weapons"})
