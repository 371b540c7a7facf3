"""From Telegram to the assistant: poll, parse, check access, dispatch, and build the response."""
