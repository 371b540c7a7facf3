"""Souffleur on Telegram. Importing this package loads nothing: `startup.run` starts the bot."""
