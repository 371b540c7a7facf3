"""Pieces to a request for dice or odds: which trait, for whom, and with what."""
