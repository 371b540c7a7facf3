"""What the models that run on this machine share: their graphs, their cache, and the search."""
