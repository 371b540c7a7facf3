"""From a response to Telegram: messages cut to its limits, and sent in order within each chat."""
