"""What the book's entries spell out agrees with the figures that play uses."""

import pytest

from assistant.rulebook.entries import entry_of
from rules.games import GAMES

GAME = GAMES["eclipse_phase"].document


def rule(name):
    return entry_of("en", "eclipse_phase", f"ep.{name}").rule


@pytest.mark.parametrize("morph", sorted(GAME["morphs"].keys() - {"infomorph"}))
def test_a_morph(morph):
    figures, said = GAME["morphs"][morph], rule(f"morphs.{morph.replace('_', '-')}")
    assert f"Durability {figures['scores']['durability']}," in said
    assert f"aptitude maximum {figures['maximum']}" in said
    for aptitude, bonus in figures.get("bonuses", {}).items():
        assert f"{aptitude.upper()} +{bonus}" in said


def test_the_muse():
    for trait, score in GAME["companion"]["scores"].items():
        skill = trait.rpartition(":")[2].capitalize()
        assert trait in GAME["aptitudes"] or f"{skill} {score}" in rule("mesh.muse")


def test_favours():
    assert f"+{GAME['favours']['per_level']} for each level" in rule("reputation.networking")
    assert f"up to +{GAME['favours']['most_burnt']}" in rule("reputation.burning")


def test_advancement():
    cost, skills = GAME["advancement"], rule("characters.raising-skills")
    assert f"{cost['skill']} Rez up to {cost['dear_above']}, then {cost['dear_skill']} " in skills
    assert f"Moxie point costs {cost['others']['moxie']} Rez" in rule("characters.spending")
    assert f"an aptitude point {cost['aptitude']}," in rule("characters.spending")
