"""Answers to rules questions: a game's entries, the house rules, and the table's own books."""
