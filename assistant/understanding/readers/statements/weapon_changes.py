"""A weapon of a sheet is given another name, skill or bonus."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.requests import Request, Several
from assistant.requests.base import Who
from assistant.requests.characters import RemoveTrait, WriteSheet
from assistant.understanding import templates
from assistant.understanding.candidates import Candidate, Intent
from assistant.understanding.lexicon.coined import coined_name
from assistant.understanding.lexicon.senses import Sense
from assistant.understanding.lexicon.sentence import Sentence
from assistant.understanding.readers.statements.names import TRIMMED
from assistant.understanding.templates import Found
from rules.sheet import Sheet, Weapon


def read_weapon_changes(sentence: Sentence) -> Iterator[Candidate]:
    if Sense.WEAPON not in sentence:
        return
    for found in templates.find("weapons", sentence):
        who = next((it.value(Sense.CHARACTER) for it in found.pieces("character")), None)
        meant = found.pieces("weapon")[0].senses.get(Sense.WEAPON, ())
        owned = [it for it in sentence.context.sheet_of(who).weapons if it.name in meant]
        if len(owned) == 1 and (request := _changed(owned[0], who, found)):
            yield found.candidate(Intent.SHEET, request)


def _changed(weapon: Weapon, who: Who, found: Found) -> Request | None:
    if found.name == "weapon_skill":
        skill = found.pieces("trait")[0].value(Sense.TRAIT)
        attacks = skill in found.sentence.game.attack_skills
        return WriteSheet(who, Sheet(weapons=(replace(weapon, skill=skill),))) if attacks else None
    if found.name == "weapon_bonus":
        raised = Sheet(weapons=(replace(weapon, bonus=found.numbers[0]),))
        is_all = not found.sentence.has(Sense.DIE | Sense.GAUGE)  # Nothing is said of its damage.
        return WriteSheet(who, raised) if is_all and weapon.bonus is not None else None
    name = coined_name(found.text("text").strip(TRIMMED), found.sentence.lexicon.language)
    renamed = replace(weapon, name=name)
    rounds = found.sentence.context.sheet_of(who).counters.get(weapon.counter)
    sheet = Sheet(weapons=(renamed,)).with_counter(renamed.counter, rounds)
    return Several((RemoveTrait(who, weapon.name), WriteSheet(who, sheet))) if name else None
