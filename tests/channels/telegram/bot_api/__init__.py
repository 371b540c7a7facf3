"""A Bot API server on the loopback interface, strict where Telegram is.

`chats` is what people do, `methods` is what the bot may do, `server` carries it over HTTP.
"""
