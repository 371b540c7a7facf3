import pytest

from assistant.channels.telegram.incoming.rich_text import plain_text
from tests.channels.telegram.bot_api.chats import BOT


def paragraph(*parts):
    return {"type": "paragraph", "text": list(parts)}


def table(*rows):
    look = {"align": "left", "valign": "top"}
    return {"type": "table", "cells": [[look | {"text": text} for text in row] for row in rows]}


def numbered(*items):
    entries = [
        {"label": f"{n}.", "value": n, "blocks": [paragraph(item)]}
        for n, item in enumerate(items, 1)
    ]
    return {"type": "list", "items": entries}


NAME = {"type": "heading", "size": 1, "text": {"type": "bold", "text": "Ilan"}}
SHEETS = {
    "rows": [table(("Nom", "Ilan"), ("Perception", "62"), ("Esquive", "48"))],
    "columns": [table(("Nom", "Perception", "Esquive"), ("Ilan", "62", "48"))],
    "titled": [NAME, table(("Compétence", "Score"), ("Perception", "62"), ("Esquive", "48"))],
    "list": [NAME, numbered("Perception 62", "Esquive 48", "Infosec 30")],
    "folded": [
        {
            "type": "details",
            "summary": "Ilan",
            "blocks": [numbered("Perception 62", "Esquive 48", "Infosec 30")],
        }
    ],
}


@pytest.mark.parametrize("blocks", SHEETS.values(), ids=SHEETS)
def test_a_sheet_pasted_as_a_table_or_a_list_is_read(bot, lea, blocks):
    assert "Ilan" in lea.ask(None, rich_message={"blocks": blocks}).text
    assert "62" in lea.ask("/jet Perception d'Ilan").text


def test_in_a_group_it_is_addressed_like_any_text(bot, group, lea):
    group.say(lea, rich_message={"blocks": [numbered("pizzas", "bières")]})
    mention = {"type": "mention", "text": f"@{BOT['username']}", "username": BOT["username"]}
    blocks = [paragraph(mention), *SHEETS["list"]]
    assert "Ilan" in group.ask(lea, rich_message={"blocks": blocks}).text
    assert len(group.posts) == 1


def test_a_file_within_it_is_read_and_a_picture_is_named(bot, telegram, lea):
    file = telegram.file(b"Nom;Ilan\nPerception;62\n") | {"file_name": "Ilan.csv"}
    assert (
        "Ilan"
        in lea.ask(None, rich_message={"blocks": [{"type": "document", "document": file}]}).text
    )
    photo = [telegram.file(b"picture") | {"width": 9, "height": 9}]
    assert (
        "images" in lea.ask(None, rich_message={"blocks": [{"type": "photo", "photo": photo}]}).text
    )


def test_cells_keep_their_columns():
    cells = [[{"text": "Ilan", "colspan": 2}, {"text": "a\nb"}], [{}, {"text": "1"}, {"text": "2"}]]
    assert plain_text({"blocks": [{"cells": cells}]}) == "Ilan\t\ta b\n\t1\t2"
