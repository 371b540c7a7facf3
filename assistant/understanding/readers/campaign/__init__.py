"""Readers of what outlasts a scene: counters, notes, attendance, morphs and favours."""
