import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.channels.telegram.outgoing.pages import html_pages, paginate
from assistant.messages import Button
from assistant.replies.text import Span, Style, Text
from tests.channels.telegram.bot_api.markup import shown

pieces = st.builds(
    lambda words, times, style: Span(words * times, style),
    st.text("a é<&>_🎲\n", max_size=6),
    st.sampled_from([1, 1, 1, 40, 900]),
    st.sampled_from(Style),
)


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(pieces, max_size=12), st.sampled_from([1, 30]))
def test_pages_lose_nothing_and_telegram_takes_each(spans, times):
    text = Text(tuple(spans) * times)
    assert "".join(page.plain() for page in paginate(text)) == text.plain()
    visible = "".join(shown(note.html, "HTML") for note in html_pages(text))
    assert "".join(visible.split()) == "".join(text.plain().split())


def test_a_page_ends_with_a_line():
    lines = [f"ligne {number} " + "x" * 50 for number in range(200)]
    pages = [page.plain() for page in paginate(Text.of("\n".join(lines)))]
    assert len(pages) == 3
    assert [line for page in pages for line in page.splitlines()] == lines


def test_only_the_last_page_has_the_buttons_and_only_the_first_replaces():
    buttons = (Button("Lancer", "1"),)
    first, last = html_pages(Text.of("mot " * 1500), buttons, replaces=7)
    assert (first.buttons, first.replaces) == ((), 7)
    assert (last.buttons, last.replaces) == (buttons, None)
