"""The slash commands: the menu that Telegram shows, and those that the channel itself acts on."""

import logging
from functools import partial

from telegram import Bot
from telegram.error import BadRequest, InvalidToken

import locales
from assistant.channels.telegram.api import retrying

START = "start"
ANY_SENTENCE = "souffleur"  # Carries one through privacy mode.
HELP = ("help", "aide")
PRIVATE = ("private", "prive")

log = logging.getLogger(__name__)


def names() -> set[str]:
    return {START}.union(*map(_menu, locales.LANGUAGES))


async def register(bot: Bot, default_language: str) -> None:
    for code in (None, *locales.LANGUAGES):
        menu = list(_menu(code or default_language).items())
        try:
            await retrying(partial(bot.set_my_commands, menu, language_code=code))
        except (BadRequest, InvalidToken) as error:
            log.warning("The commands were not registered: %s", error)


def _menu(language: str) -> dict[str, str]:
    """Each command's name and description, from a list in BotFather's own format."""
    lines = locales.catalogue(language, "telegram")("telegram.commands").splitlines()
    return dict(line.split(" - ", 1) for line in lines)
