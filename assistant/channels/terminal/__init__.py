"""The terminal: one request, a conversation, or lines from a pipe."""
