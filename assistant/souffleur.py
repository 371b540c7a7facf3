"""The one way in: a message, from any channel, gets a reply."""

import logging
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from random import SystemRandom

from msgspec import json
from msgspec.structs import replace

from assistant.bulk import without_cycle_collection
from assistant.config import Config
from assistant.errors import ExplainedError
from assistant.hearing import HearingError, Recogniser
from assistant.last_replies import LastReplies
from assistant.messages import Board, Document, Kind, Message, Press, Reply, Sender, Sound, Standing
from assistant.plain_text import cleaned, encodable
from assistant.replies import delivery, fights, questions
from assistant.replies.joining import joined
from assistant.replies.words import Words
from assistant.requests import Chatter, InTurn, NeverMind, NotUnderstood, Remarks, Repeat, Request
from assistant.requests.table import LeaveSeat, ShowHistory
from assistant.table.actions import board, buttons
from assistant.table.context import context_of
from assistant.table.model.result import ButtonOffer, Purpose
from assistant.table.play import only_reads, play
from assistant.table.storage.commit import commit
from assistant.table.storage.journal import Journal
from assistant.table.storage.names import drop_codes
from assistant.table.storage.store import Store, StoreError
from assistant.table.transaction import Transaction
from assistant.transcripts import Heard
from assistant.understanding.context import Context, Roster
from rules.dice import Roller
from rules.games import DEFAULT_GAME
from rules.rulings import RefusedError

_log = logging.getLogger(__name__)
_NO_REMARKS = Remarks()
_LAST_ROLL = ShowHistory(None, last_roll=True)  # What can still be repeated after a restart.


def system_roller(sides: int) -> int:
    return SystemRandom().randint(1, sides)


class Souffleur:
    """Safe to share between threads. Reading a sound, a file or the record holds no lock."""

    def __init__(
        self,
        config: Config,
        *,
        roller: Roller = system_roller,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.store = Store(config.home, config.language)
        self.recogniser = Recogniser(config.hearing)
        self._default_words = Words(config.language, DEFAULT_GAME)
        self._roller = roller
        self._clock = clock
        self._last_replies = LastReplies()

    @property
    def path(self) -> Path:
        """The store's file, which this creates if need be. Raises `StoreError`."""
        with self.store.transaction(write=False):
            return self.store.path

    def answer(self, message: Message, heard: Heard | None = None) -> Reply:
        """Never raises on what a user sent. Given `heard`, a sound is not listened to again."""
        reply = self._guarded(message, lambda message: self._answer(message, heard))
        return self._last_replies.keep(message, reply)

    def ask(self, message: Message, request: Request) -> Reply:
        """Answer a ready-made request, such as a slash command's, in place of the content."""
        reply = self._guarded(message, lambda message: self._carry_out(message, request))
        return self._last_replies.keep(message, reply)

    def unseat(self, table: str, player: str) -> Reply | None:
        """Someone has left the group. If they were its GM, returns what to tell it."""
        with self.store.transaction(write=True) as connection:
            seated = self.store.load(name := self.store.resolve(table)).setup.game_master
            if seated is None:  # With the seat empty, anyone may have asked for a link code.
                drop_codes(connection, name)
            if seated is None or seated.id != player:
                return None
            return self.ask(Message(table, seated, ""), LeaveSeat(gone=seated.name))

    def hear(self, message: Message) -> Heard:
        """Changes nothing. Raises `HearingError` or `StoreError`."""
        from assistant.understanding.heard import choose

        assert isinstance(message.content, Sound)
        context = self.context_for(message)
        hearings = self.recogniser.transcribe(message.content, context)
        first = next(hearings, [])
        # What is backstage counts in public only if it was named, which is known only now.
        said = replace(message, content="\n".join(each.text for each in first))
        return choose(chain([first], hearings), self.context_for(said))

    def recall(self, message: Message) -> Reply | None:
        """The answer already given to a message with this id. Raises `StoreError`."""
        if message.id is None:
            return None
        with self.store.transaction(write=False) as connection:
            return Journal(connection, message.table).reply_to(_key(message))

    def is_request(self, message: Message) -> bool:
        """Whether a message would get more than silence. Changes nothing."""
        if not isinstance(message.content, str):
            return message.addressed
        return self._read(_cleaned(message), message.content)[0] != Chatter()

    def context(self, table: str, sender: Sender) -> Context:
        return self.context_for(Message(table, sender, ""))

    def context_for(self, message: Message) -> Context:
        """What understanding knows of the table as it reads a message. Raises `StoreError`."""
        with self._transaction(self.store, message, write=False) as view:
            return context_of(view, self.store, heard=isinstance(message.content, Sound))

    def board(self, table: str) -> Board | None:
        """The fight in progress, as the whole table may see it. Raises `StoreError`."""
        onlooker = Message(table, Sender("", "", Standing.ANONYMOUS), "")
        with self._transaction(self.store, onlooker, write=False) as view:
            shown, setup = board.show(view), view.table.setup
        return fights.board(shown, Words(setup.language, setup.game)) if shown else None

    def language(self, table: str) -> str:
        return self._words(table).language

    def close(self) -> None:
        self.store.close()

    def _guarded(self, message: Message, answer: Callable[[Message], Reply]) -> Reply:
        message = _cleaned(message)
        try:
            with suppress(StoreError):  # Only a request needs the store, and it will try again.
                if repeated := self.recall(message):
                    return repeated
            return answer(message)
        except Exception as error:  # Even a bug of ours must cost one request, not the evening.
            return _failure(error, message, self._words(message.table))

    def _answer(self, message: Message, heard: Heard | None) -> Reply:
        match message.content:
            case Sound():
                heard = heard or self.hear(message)
                reply = self._guarded(
                    message,
                    lambda it: self._unless_misread(it, heard.request, heard.remarks, heard.text),
                )
                return replace(reply, heard=heard.text)
            case Document() as document:
                return self._carry_out(message, self._read_file(message, document))
            case Press() as press:
                return self._carry_out(message, press)
            case text:
                return self._unless_misread(message, *self._read(message, text))

    def _unless_misread(
        self, message: Message, request: Request, remarks: Remarks, heard: str | None = None
    ) -> Reply:
        try:
            return self._carry_out(message, request, remarks, heard)
        except RefusedError:
            if remarks.tentative:
                return self._carry_out(message, Chatter())
            raise

    def _read_file(self, message: Message, document: Document) -> Request:
        """Character sheets, or else a book. Only someone who may add a book gets one indexed."""
        from assistant.rulebook.library import importing
        from assistant.sheets.documents import read_document
        from assistant.table.actions import books

        context = self.context_for(message)
        language = context.roster.language
        if not importing.is_given_as_a_book(document, language):
            try:
                return read_document(document, message.sender, context)
            except ExplainedError:
                if not (context.game_master and importing.may_be_a_book(document)):
                    raise
        with self._transaction(self.store, message, write=False) as view:
            books.check_room(view, importing.title_of(document))
        return importing.read_book(document, self.store.path.parent, language)

    def _read(self, message: Message, text: str) -> tuple[Request, Remarks]:
        from assistant.understanding.reading import read

        try:
            context = self.context_for(message)
        except StoreError:  # Talk must still get silence.
            context = Context(Roster(self._default_words.language), addressed=message.addressed)
            if read(text, context).request != Chatter():
                raise
        decision = read(text, context)
        request = decision.request
        thanks_for_a_result = request == NeverMind() and message.about and not context.pending
        return Chatter() if thanks_for_a_result else request, decision.remarks

    def _carry_out(
        self,
        message: Message,
        asked: Request | Press,
        remarks: Remarks = _NO_REMARKS,
        heard: str | None = None,
    ) -> Reply:
        if isinstance(asked, Repeat):
            return self._last_replies.again(message) or self._carry_out(message, _LAST_ROLL)
        if isinstance(asked, Chatter | NotUnderstood):
            words = self._words(message.table)
            if isinstance(asked, Chatter):
                return Reply(Kind.SILENCE, words.language)
            return delivery.as_reply(questions.not_understood(asked, words), words.language)
        if not isinstance(asked, Press) and only_reads(asked):
            return self._read_out(message, asked)
        with self._transaction(self.store, message, write=True) as tx:
            if repeated := self.recall(message):  # Another process may have been quicker.
                return repeated
            request = buttons.take_up(tx, asked.token) if isinstance(asked, Press) else asked
            if isinstance(request, InTurn):
                reply = self._in_turn(tx, request)
            else:
                reply = _play_and_commit(tx, request, remarks)
            reply = replace(reply, heard=heard)
            if message.id is not None and reply.entry and reply.document is None:
                tx.journal.keep_reply(reply.entry, _key(message), reply)
            return reply

    def _in_turn(self, tx: Transaction, request: InTurn) -> Reply:
        """Each is played on the table that the one before has left. A question stops the rest."""
        message, (first, *others) = tx.message, request.requests
        replies = [_play_and_commit(tx, first, _NO_REMARKS)]
        for each in others:
            if replies[-1].kind is Kind.QUESTION:
                words = self._words(message.table)
                stopped = words.worded(Kind.QUESTION, "trouble.rest_left_aside")
                return joined([*replies, delivery.as_reply(stopped, words.language)])
            with self._transaction(self.store, message, write=True) as later:
                replies.append(_play_and_commit(later, each, _NO_REMARKS))
        return joined(replies)

    @without_cycle_collection()
    def _read_out(self, message: Message, request: Request) -> Reply:
        """A long record takes a while to read, so it gets a connection that nobody waits for."""
        with (
            closing(Store(self.store.path.parent, self._default_words.language)) as store,
            self._transaction(store, message, write=False) as tx,
        ):
            result = play(tx, request)
        return delivery.as_reply(delivery.word_result(result), result.language)

    @contextmanager
    def _transaction(self, store: Store, message: Message, *, write: bool) -> Iterator[Transaction]:
        with store.transaction(write=write) as connection:
            name = store.resolve(message.table)
            table, journal = store.load(name), Journal(connection, name)
            yield Transaction(table, journal, message, self._clock(), store, self._roller, table)

    def _words(self, table: str) -> Words:
        try:
            setup = self.store.load(self.store.resolve(table)).setup
        except StoreError:
            return self._default_words
        return Words(setup.language, setup.game)


def _play_and_commit(tx: Transaction, request: Request, remarks: Remarks) -> Reply:
    result = replace(play(tx, request), left_aside=remarks.left_aside)
    if rival := remarks.rival:
        offer = ButtonOffer(Purpose.RIVAL, rival.request, rival.value)
        result = replace(result, offers=(*result.offers, offer))
    worded = delivery.word_result(result)
    return delivery.delivered(result, worded, commit(tx, request, result))


def _failure(error: Exception, message: Message, words: Words) -> Reply:
    language, silence = words.language, Reply(Kind.SILENCE, words.language)
    match error:
        case RefusedError():
            return delivery.as_reply(questions.refused(error, words), language)
        case HearingError() if not message.addressed:
            return silence
        case ExplainedError():
            return delivery.error(error.message(language), language)
        case StoreError():
            return delivery.error(words(f"store.{error.fault}"), language)
    _log.error("Could not answer a message", exc_info=error)
    apology = delivery.error(words("trouble.bug"), language)
    return replace(apology if message.addressed else silence, facts={"bug": repr(error)})


def _key(message: Message) -> str:
    return json.encode([message.table, message.id]).decode()


def _cleaned(message: Message) -> Message:
    """« Léa » is one player, however her accent was encoded."""
    sender = message.sender
    identity = unicodedata.normalize("NFC", encodable(sender.id))
    sender = replace(sender, id=identity, name=cleaned(sender.name))
    content = cleaned(message.content) if isinstance(message.content, str) else message.content
    return replace(message, table=encodable(message.table), sender=sender, content=content)
