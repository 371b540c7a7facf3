"""Each reader proposes what a sentence may ask for."""
