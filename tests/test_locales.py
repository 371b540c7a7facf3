"""No language lacks a message, a plural form or a placeholder, and no code asks for one."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import locales

SOURCE = Path(__file__).parents[1] / "assistant"
KEY = re.compile(r"[a-z_]+(\.[a-z_0-9]+)+")


def names(pattern):
    return sorted(
        {
            path.relative_to(locales.FOLDER / language).as_posix()
            for language in locales.LANGUAGES
            for path in (locales.FOLDER / language).rglob(pattern)
        }
    )


def catalogue(language, name):
    with (locales.FOLDER / language / name).open("rb") as source:
        return read_po(source, abort_invalid=True)


def forms(message):
    return message.string if message.pluralizable else (message.string,)


def placeholders(message):
    """A plural may spell out its count, and a language may have no use for a gender."""
    fields = {field for form in forms(message) for _, field, _, _ in Formatter().parse(form)}
    return fields - {None} - ({"count"} if message.pluralizable else set())


def written(language, name):
    return {
        m.id[0] if m.pluralizable else m.id: m
        for m in catalogue(language, name)
        if m.id and not m.context
    }


@pytest.mark.parametrize("name", names("*.toml") + names("*.po"))
def test_every_language_has_the_file(name):
    for language in locales.LANGUAGES:
        assert (locales.FOLDER / language / name).is_file()


@pytest.mark.parametrize("name", names("*.po"))
def test_every_language_has_the_same_messages_and_placeholders(name):
    shapes = [
        {key: (m.pluralizable, placeholders(m)) for key, m in written(language, name).items()}
        for language in locales.LANGUAGES
    ]
    for shape in shapes[1:]:
        assert shape == shapes[0]


@pytest.mark.parametrize("name", names("*.po"))
@pytest.mark.parametrize("language", locales.LANGUAGES)
def test_every_message_is_whole(language, name):
    messages, plain = catalogue(language, name), written(language, name)
    for message in filter(lambda message: message.id, messages):
        key = message.id[0] if message.pluralizable else message.id
        assert not message.fuzzy, key
        assert all(forms(message)), key
        assert len(forms(message)) == (messages.num_plurals if message.pluralizable else 1), key
        if message.context:
            assert message.context == "spoken", key
            assert key not in plain or plain[key].pluralizable == message.pluralizable, key


@pytest.mark.parametrize("name", names("*.po"))
def test_french_typography(name):
    """Curly apostrophes, and no ordinary space where a line must not break."""
    slips = re.compile(r"[^\W\d]'[^\W\d]| [;!?»]| :(?!\S)|« ")
    for message in catalogue("fr", name):
        if message.id and message.id != "cli.help":  # Its examples are to be typed.
            assert not any(map(slips.search, forms(message))), message.id


def keys_in(language, name):
    """A data file's keys, with their section: `labels.total`."""
    sections = locales.data(language, name.removesuffix(".toml")).items()
    return {f"{name}.{key}" for name, keys in sections if isinstance(keys, dict) for key in keys}


def calls():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args:
                yield f"{path.name}:{node.lineno}", node


@pytest.mark.slow
def test_every_key_in_the_code_exists_and_is_given_its_values():
    messages = {}
    for name in names("*.po"):
        for message in catalogue(locales.DEFAULT_LANGUAGE, name):
            key = message.id[0] if message.pluralizable else message.id
            messages.setdefault(key, []).append(message)
    families = {key.partition(".")[0] for key in messages}
    vocabulary = {
        key for name in names("*.toml") for key in keys_in(locales.DEFAULT_LANGUAGE, name)
    }
    checked, faults = 0, []
    for place, call in calls():
        first = call.args[0]
        if isinstance(first, ast.JoinedStr) and isinstance(first.values[0], ast.Constant):
            start = first.values[0].value
            keyed = KEY.fullmatch(f"{start}x") and start.partition(".")[0] in families
            if keyed and not any(key.startswith(start) for key in messages):
                faults.append(f"{place}: no key begins with {start}")
        key = first.value if isinstance(first, ast.Constant) else None
        if not (isinstance(key, str) and KEY.fullmatch(key) and key.partition(".")[0] in families):
            continue
        checked += 1
        given = {keyword.arg for keyword in call.keywords}
        if key in vocabulary:
            continue
        if key not in messages:
            faults.append(f"{place}: no {key}")
        elif (
            given and None not in given and not any(placeholders(m) <= given for m in messages[key])
        ):
            faults.append(f"{place}: {key} lacks a value")
    assert checked > 50
    assert not faults
