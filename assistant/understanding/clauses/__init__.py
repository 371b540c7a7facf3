"""A message cut into clauses: who each is about, its mood, and what the speaker takes back."""
