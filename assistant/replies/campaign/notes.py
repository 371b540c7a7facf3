"""Notes in words, each with its date and its author."""

from datetime import datetime

from assistant.messages import Kind
from assistant.replies.text import Text
from assistant.replies.words import Worded, Words, lines, quiet
from assistant.table.model.campaign import Note, NotesShown

SPOKEN_NOTES = 3


def shown(readout: NotesShown, words: Words) -> Worded:
    in_full = words.reveal or readout.recipient is not None
    notes = [note for note in readout.notes if in_full or not note.secret]
    if not notes:
        key = "note.none_on" if readout.topic else "note.none"
        return words.worded(Kind.INFO, key, topic=readout.topic)
    more = quiet(words("note.more") * readout.more)
    speech = "\n".join(note.text for note in notes[-SPOKEN_NOTES:])
    return Worded(Kind.INFO, lines([*(line(note, words) for note in notes), more]), speech)


def line(note: Note, words: Words) -> Text:
    if note.at is None:
        source = words("note.on_sheet", who=note.by)
    else:
        key = "note.dated_secret" if note.secret else "note.dated"
        source = words(key, day=datetime.fromtimestamp(note.at), who=note.by)
    return Text.of(quiet(f"{source} › "), note.text)
