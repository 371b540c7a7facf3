"""Writing, finding and removing notes. One made in secret or in private is its author's alone."""

import re

from msgspec.structs import replace

from assistant import limits
from assistant.requests import Choice, Question, Slot
from assistant.requests.campaign import FindNotes, RemoveNote, WriteNote
from assistant.requests.table import RevealNote
from assistant.table.model.campaign import Note, Noted, NoteRemoved, NotesShown
from assistant.table.model.characters import Character
from assistant.table.model.outcomes import Revealed
from assistant.table.storage.entries import Entry, Status
from assistant.table.storage.notes import searchable
from assistant.table.transaction import DoubtError, Transaction
from assistant.table.view import TableView
from assistant.understanding.lexicon.phrases import stem
from assistant.understanding.lexicon.tokens import fold
from rules.rulings import RefusedError

NOTES_SHOWN = 15
_NOTES_TO_CHOOSE_FROM = 5
_CHOICE_CHARACTERS = 40
_TERMS_PER_SEARCH = 6


def write(tx: Transaction, request: WriteNote) -> Noted:
    tx.require_name()
    check_note(request.text)
    if tx.journal.count_notes() >= limits.NOTES_PER_TABLE:
        raise RefusedError("too_many_notes", number=limits.NOTES_PER_TABLE)
    terms = searchable(_terms(request.text))
    return Noted(request.text, terms, tx.sender if request.secret else None)


def check_note(text: str) -> None:
    if not 0 < len(text.strip()) <= limits.NOTE_CHARACTERS:
        raise RefusedError("bad_note", number=limits.NOTE_CHARACTERS)


def find(tx: Transaction, request: FindNotes) -> NotesShown:
    most = 1 if request.last else NOTES_SHOWN
    entries = _entries(tx, request.topic, most + 1)
    on_sheets = [
        Note(text, one.name, secret=one.npc or one.backstage)
        for one, text in _on_sheets(tx, request.topic)
    ]
    notes = (*on_sheets[:NOTES_SHOWN], *map(note_of, reversed(entries[:most])))
    shown = NotesShown(request.topic, notes, more=len(entries) > most and not request.last)
    if tx.message.private or request.secret:
        return replace(shown, recipient=tx.sender)
    return replace(shown, copied_to=tx.sender if any(note.secret for note in notes) else None)


def words_noted(view: TableView, topic: str) -> list[str]:
    """Those of its words that the best note on it holds. In public, no secret note counts."""
    reader = view.sender.id if view.message.private and not view.is_anonymous else ""
    best = view.journal.notes(reader, _terms(topic)[:_TERMS_PER_SEARCH], 1)
    held = {term for entry in best for term in _terms(note_of(entry).text)}
    return [word for word in topic.split() if held.issuperset(_terms(word))]


def remove(tx: Transaction, request: RemoveNote) -> NoteRemoved:
    """A note is its author's to remove, or the GM's."""
    tx.require_name()
    if request.entry:
        entries = [it for it in [tx.journal.get(request.entry)] if it and _may_read(tx, it)]
    else:
        entries = _entries(tx, request.topic, _NOTES_TO_CHOOSE_FROM if request.topic else 1)
    if not entries:
        return _remove_from_a_sheet(tx, request.topic)
    if len(entries) > 1:
        raise DoubtError(Question(Slot.CHOICE, choices=tuple(_choice(tx, it) for it in entries)))
    (entry,) = entries
    if entry.body.sender.id != tx.sender.id:
        tx.require_authority()
    tx.follow(entry, Status.UNDONE)
    note = note_of(entry)
    return NoteRemoved(note.text, tx.sender if note.secret else None)


def reveal(tx: Transaction, request: RevealNote) -> Revealed:
    """Nobody can take it back, so the note must hold every word asked for, and be the only one."""
    tx.require_name()
    wanted = set(_terms(request.topic))
    secrets = (it for it in _entries(tx, request.topic, NOTES_SHOWN) if note_of(it).secret)
    meant = [it for it in secrets if wanted.issubset(_terms(note_of(it).text))]
    if not meant or (wanted and len(meant) > 1):
        raise RefusedError("which_note" if meant else "no_such_note")
    body = meant[0].body
    assert isinstance(body.event, Noted)
    shared = replace(body.event, recipient=None)
    tx.journal.rewrite(meant[0].id, replace(body, event=shared, secret=False, hidden=False))
    return Revealed(body.game, shared)


def note_of(entry: Entry) -> Note:
    body = entry.body
    assert isinstance(body.event, Noted)
    return Note(body.event.text, body.sender.name, entry.at, body.secret or body.hidden)


def _entries(view: TableView, topic: str, most: int) -> list[Entry]:
    reader = "" if view.is_anonymous else view.sender.id
    return view.journal.notes(reader, _terms(topic)[:_TERMS_PER_SEARCH], most)


def _may_read(view: TableView, entry: Entry) -> bool:
    if entry.status is Status.UNDONE or not isinstance(entry.body.event, Noted):
        return False
    return not note_of(entry).secret or entry.body.sender.id == view.sender.id


def _on_sheets(view: TableView, topic: str) -> list[tuple[Character, str]]:
    wanted = set(_terms(topic))
    return [
        (one, text)
        for one in view.known.in_play
        if wanted and view.may_read(one)
        for text in view.sheet(one.name).notes
        if wanted.issubset(_terms(f"{one.name} {text}"))
    ]


def _remove_from_a_sheet(tx: Transaction, topic: str) -> NoteRemoved:
    found = [(one, text) for one, text in _on_sheets(tx, topic) if tx.controls(one.name)]
    if len(found) != 1:
        raise RefusedError("which_note" if found else "no_such_note")
    ((character, text),) = found
    sheet = tx.sheet(character.name)
    tx.write(character, replace(sheet, notes=tuple(it for it in sheet.notes if it != text)))
    return NoteRemoved(text, tx.sender if character.npc or character.backstage else None)


def _choice(tx: Transaction, entry: Entry) -> Choice:
    note = note_of(entry)
    if note.secret and not tx.message.private:
        raise RefusedError("which_note")
    return Choice(note.text[:_CHOICE_CHARACTERS], RemoveNote(entry=entry.id))


def _terms(text: str) -> list[str]:
    """Its words, without case, accents or a final -s."""
    return list(dict.fromkeys(map(stem, re.findall(r"\w+", fold(text)))))
