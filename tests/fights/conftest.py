import pytest

from assistant.requests.characters import CreateGroup, WriteSheet
from rules.dice import parse
from rules.sheet import Sheet, Weapon

RIFLE = Weapon("fusil", "kinetic_weapons", parse("2d10+6"), penetration=6)
KNIFE = Weapon("couteau", "blades", parse("1d10+2"), penetration=1)
LASER = Weapon("laser", "beam_weapons", parse("2d10"))
GRENADE = Weapon("grenade", "throwing_weapons", parse("3d10+6"), penetration=4)
PISTOL = Weapon("pistolet", "kinetic_weapons", parse("2d10+2"), penetration=2)


def _body(durability, energy=0, kinetic=0, weapons=(), **scores):
    figures = {"durability": durability, "energy_armour": energy, "kinetic_armour": kinetic}
    return Sheet(figures | scores, weapons=weapons)


@pytest.fixture
def armed(party):
    """Everyone has a body and weapons, and there are three Sbires."""
    party.ask("Léa", WriteSheet(None, _body(30, 3, 4, (LASER, GRENADE), throwing_weapons=40)))
    party.ask("Marc", WriteSheet(None, _body(40, 10, 10, (RIFLE, KNIFE), moxie=2)))
    party.ask("Chloé", WriteSheet(None, _body(35)))
    party.ask("Hugo", WriteSheet("Garde", _body(35, 13, 13, (PISTOL,))))
    goon = _body(30, 6, 6, (PISTOL,), fray=40, kinetic_weapons=45, perception=35)
    party.ask("Hugo", CreateGroup(WriteSheet("Sbire", goon, npc=True), 3))
    return party
