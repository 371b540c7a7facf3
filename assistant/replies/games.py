"""The list of the games, and the help of the one being played."""

import locales
from assistant.messages import Kind
from assistant.replies.words import Worded, Words, lines, quiet, strong
from assistant.requests.table import LISTENING
from assistant.table.model.outcomes import GamesShown


def games_shown(shown: GamesShown, words: Words) -> Worded:
    say = locales.catalogue(words.language, "game_files")
    shipped = [locales.name_of(words.language, game, "game", "name") for game in shown.shipped]
    names, current = [*shipped, *shown.own], words.name("game", "name")
    rows = [say("games.current", game=name) if name == current else name for name in names]
    refusal = say("games.unknown", game=shown.unknown, current=current) if shown.unknown else ""
    text = lines([refusal, strong(say("games.title")), *rows, say("games.how")])
    speech = refusal or say("games.heard", games=words("list.next").join(names))
    return Worded(Kind.ERROR if shown.unknown else Kind.INFO, text, speech, {"games": names})


def help_shown(subject: str, words: Words) -> Worded:
    """A table's own game has no examples written for it, so they are made from its first trait."""
    game = words.rules
    terms, rules = game.terms, game.definition
    trait = next(iter((*rules.aptitudes, *rules.skills)), None)
    middle = terms.faces[len(terms.faces) // 2] if terms.faces else 0
    needs_goal = terms.takes_target and rules.test.difficulty is None
    values = {
        "trait": words.term(trait) if trait else words.first(["help.trait"]),
        "score": "+2" if terms.signed_scores else 2 if terms.takes_target else middle,
        "goal": words("help.goal", number=2 if terms.counts_successes else middle + 2) * needs_goal,
    }
    if subject == LISTENING:
        return words.worded(Kind.INFO, "help.listening")
    if subject:
        examples = words(f"help.{subject}", **values)
        spoken = words("help.heard", example=examples.partition("\n")[0])
        return Worded(Kind.INFO, lines([strong(words("help.title")), examples]), spoken)
    examples = words("help.examples", **values)
    text = lines([strong(words("help.title")), examples, quiet(words("help.subjects"))])
    return Worded(Kind.INFO, text, words("help.heard", example=words("help.example", **values)))
