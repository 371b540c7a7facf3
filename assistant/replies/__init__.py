"""Outcomes as text, HTML, spoken words and pictures."""
