"""Souffleur: hear, understand, play, word."""
