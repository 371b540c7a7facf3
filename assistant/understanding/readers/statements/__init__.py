"""Pieces to a request that rolls nothing: a change, a setting or a read-out."""
