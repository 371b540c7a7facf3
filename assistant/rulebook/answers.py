"""The answer from an entry: the figure first, then the rule, then its source."""

from msgspec.structs import replace

from assistant.requests.rulebook import RULING, AskRule, ListRules
from assistant.rulebook.entries import RuleEntry, chapter, chapter_of, entry_of
from assistant.rulebook.results import RuleAnswer, TableOfContents, Topic
from rules.answers import answers_at
from rules.answers.game_in_play import GameInPlay
from rules.answers.lines import Figure, Named, line
from rules.answers.question_values import Asked, Worked, work_out
from rules.answers.questions import questions_of
from rules.answers.sums import side_by_side
from rules.games import GAMES
from rules.sheet import Sheet


class Rulebook:
    """A game's entries in one language, with the figures in force at a table."""

    def __init__(self, language: str, game: str, table: GameInPlay | None = None) -> None:
        self._language, self._game = language, game
        self._table = table or GameInPlay(GAMES[game])

    def answer(self, ask: AskRule) -> RuleAnswer | None:
        """None if there is no such entry."""
        if ask.game not in ("", self._game):  # It owes nothing to this table's settings or sheets.
            other = Rulebook(self._language, ask.game).answer(ask)
            return other and replace(other, source=(Named("name", "game"), *other.source))
        if ask.rule == RULING:
            named = [key for key in ask.situations if key in self._table.situations]
            values = side_by_side(named, ask.traits, self._table) if named else None
            return RuleAnswer(RULING, self._game, ask.rulings, values)
        entry = entry_of(self._language, self._game, ask.rule)
        if entry is None:
            return None
        answer = self._from_entry(ask, entry)
        if ask.rival and (rival := self.answer(ask.rival)):
            opened = Topic(ask.rival, str(rival.source[0]))
            return replace(answer, rival=rival, topics=(*answer.topics, opened))
        return answer

    def contents(self, name: str = "") -> TableOfContents:
        """A chapter's entries; with no name, the main ones and then the chapters."""
        main, opened = (chapter(self._language, self._game, each) for each in ("", name))
        entries = (Topic(AskRule(rule), entry.title) for rule, entry in opened.rules.items())
        chapters = (Topic(ListRules(key), title) for key, title in opened.chapters.items())
        return TableOfContents(main.chapters.get(name, ""), (*entries, *chapters))

    def topics(self, rules: tuple[str, ...]) -> tuple[Topic, ...]:
        entries = {rule: entry_of(self._language, self._game, rule) for rule in rules}
        return tuple(Topic(AskRule(rule), entry.title) for rule, entry in entries.items() if entry)

    def _from_entry(self, ask: AskRule, entry: RuleEntry) -> RuleAnswer:
        table = self._table if ask.about_asker else replace(self._table, sheet=Sheet())
        asked = Asked(ask.facet, ask.amounts, ask.situations, ask.traits)
        worked = self._worked(ask.rule, asked, table)
        figures, rated = answers_at(table).figures(), ""
        if figure := questions_of(self._game).subject(ask.rule).rated(ask.amounts, figures):
            rated = entry.rates[ask.amounts[0].role]
            figures |= {"given": ask.amounts[0].value, "figure": figure}
        is_on = bool(entry.option) and table.game.option(entry.option, table.settings)
        facets = entry.facets | entry.facets_on if is_on else entry.facets
        facet = "" if worked else facets.get(ask.facet, "")

        chosen = [entry.lines[at] for at in ask.lines if at < len(entry.lines) and not worked]
        in_full = ask.detailed or (entry.survey and not (worked or facet or chosen))
        rest = (entry.rule, entry.on if is_on else entry.off, *(entry.details if in_full else ()))
        texts = tuple(dict.fromkeys(filter(None, (rated, facet, *chosen, *rest))))
        has_more = not set(entry.details) <= set(texts)
        return RuleAnswer(
            ask.rule,
            self._game,
            ask.rulings,
            worked.words if worked else None,
            texts,
            figures,
            (entry.title, self._source(ask, entry, worked, texts)),
            spoken_whole=ask.detailed,
            topics=(Topic(replace(ask, detailed=True)),) if has_more else (),
        )

    def _worked(self, rule: str, asked: Asked, table: GameInPlay) -> Worked | None:
        if worked := work_out(asked, answers_at(table).workings.get(rule, ()), table):
            return worked
        # No entry holds the table's own situations, so their values lead even with no sum.
        own = tuple(key for key in asked.situations if key in table.settings.situations)
        if own and rule == questions_of(self._game).house_situations_under:
            return Worked(side_by_side(own, asked.traits, table), situations=own)
        return None

    def _source(
        self, ask: AskRule, entry: RuleEntry, worked: Worked | None, texts: tuple[str, ...]
    ) -> Figure:
        """The table itself is the source once it has changed a figure that the answer gives."""
        used, quoted = worked.situations if worked else (), "".join(texts)
        if any(key in used or f"{{{key}}}" in quoted for key in self._table.settings.situations):
            return line("house.source")
        main = chapter(self._language, self._game)
        if name := chapter_of(ask.rule):
            return line("source.chapter", chapter=main.chapters[name])
        source = worked.source if worked else entry.sources.get(ask.facet)
        return main.sources[source or entry.source]
