"""Words to a typed request: pieces, clauses, every reader's candidates, then one decision."""
