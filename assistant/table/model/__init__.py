"""The values that a table is made of, and what comes of a request."""
