"""Character sheets from stat blocks and files."""

# Its readers use stat blocks, which use its lexicon: only this order of loading has no cycle.
import assistant.understanding  # noqa: F401
