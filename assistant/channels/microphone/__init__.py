"""`souffleur voice`: one microphone on the table, all evening."""
