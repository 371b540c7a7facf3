"""Scripts that write generated files of the repository. They are not installed."""
