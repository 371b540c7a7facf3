"""The entries as data: complete, alike in every language, and found by their own words."""

import re

import pytest

import locales
from assistant.replies import rulebook
from assistant.replies.words import Words
from assistant.requests.rulebook import AskRule
from assistant.rulebook.answers import Rulebook
from assistant.rulebook.entries import chapter_of, every_entry
from assistant.understanding.context import Context, Roster
from assistant.understanding.readers.rulebook import read_question
from assistant.understanding.readers.rulebook.features import APTITUDE, COUNTED, NAME, SKILL
from assistant.understanding.readers.rulebook.index import NONE, Index, index_of, terms_of
from assistant.understanding.readers.rulebook.subject import read_respelt
from rules.answers.questions import questions_of
from rules.games import GAMES
from tools.fit_questions import fitted

pytestmark = pytest.mark.parametrize("language", locales.LANGUAGES)
each_game = pytest.mark.parametrize("game", GAMES)


def figures_in(text):
    joined = re.sub(r"(?<=\d)[\u00a0,](?=\d{3}\b)", "", text).replace(",", ".")
    return sorted(re.findall(r"[+−]?\d+(?:d\d+|\.\d+)?|\{\w+\}", joined))


@each_game
def test_every_language_gives_the_same_figures(language, game):
    entries, french = every_entry(language, game), every_entry("fr", game)
    assert list(entries) == list(french)
    for rule, entry in entries.items():
        assert entry.facets.keys() == french[rule].facets.keys()
        if chapter_of(rule):  # The memo's details say what each language calls things.
            assert [*map(figures_in, entry.lines)] == [*map(figures_in, french[rule].lines)], rule


@each_game
def test_every_entry_is_worded_in_full(language, game):
    for rule, entry in every_entry(language, game).items():
        subject = questions_of(game).subject(rule)
        assert entry.facets.keys() <= subject.facets.keys()
        assert entry.rates.keys() == subject.rates.keys()
        for facet in ("", *entry.facets):
            answer = Rulebook(language, game).answer(AskRule(rule, facet, detailed=True))
            assert "{" not in rulebook.found(answer, Words(language, game)).text.plain()


@each_game
def test_the_weights_were_fitted_on_these_entries(language, game):
    assert index_of(language, game).rules == [NONE, *every_entry(language, game)]


@each_game
@pytest.mark.slow
def test_an_entry_is_found_by_its_title_and_its_own_questions(language, game):
    context, entries = Context(Roster(language, game)), every_entry(language, game)
    asked = [(text, rule) for rule, it in entries.items() for text in (it.title, *it.asks)]
    astray = [t for t, rule in asked if getattr(read_question(t, context), "rule", "") != rule]
    assert len(astray) <= len(asked) / 50, astray


@each_game
def test_every_notion_and_amount_that_a_game_names_has_words(language, game):
    words, questions = locales.data(language, "rulebook_words"), questions_of(game)
    conditions = [*questions.factors]
    for sizes in questions.factors.values():
        assert set(sizes) <= {*words["amounts"], *words["situations"]}
    for subject in questions.rules.values():
        conditions += subject.facets.values()
        assert {*subject.amounts, *subject.rates} <= words["amounts"].keys()
    known = {*words["notions"], *words["situations"], *COUNTED, NAME, SKILL, APTITUDE}
    assert set(re.findall(r"\w+", " ".join(conditions))) <= known


@pytest.mark.slow
def test_a_labelled_question_teaches_its_words(language):
    question, context = "xylophone ?", Context(Roster(language, "indecises"))

    def best(labelled):
        index = Index(fitted(language, "indecises", labelled), language)
        return index.ranked(terms_of(read_respelt(question, context, index), index))[0][1]

    assert best([("trombone ?", NONE)] * 5) == NONE
    assert best([("trombone ?", NONE), (question, "ind.prone")] * 40) == "ind.prone"
