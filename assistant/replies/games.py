"""The list of the games."""

import locales
from assistant.messages import Kind
from assistant.replies.words import Worded, Words, lines, strong
from assistant.table.model.outcomes import GamesShown


def games_shown(shown: GamesShown, words: Words) -> Worded:
    say = locales.catalogue(words.language, "game_files")
    shipped = [locales.name_of(words.language, game, "game", "name") for game in shown.shipped]
    names, current = [*shipped, *shown.own], words.name("game", "name")
    rows = [say("games.current", game=name) if name == current else name for name in names]
    refusal = say("games.unknown", game=shown.unknown, current=current) if shown.unknown else ""
    text = lines([refusal, strong(say("games.title")), *rows, say("games.how")])
    speech = refusal or say("games.heard", games=words.listing(names))
    return Worded(Kind.ERROR if shown.unknown else Kind.INFO, text, speech, {"games": names})
