"""Why a file could not be read."""

from assistant.errors import ExplainedError


class DocumentError(ExplainedError):
    catalogue = "documents"
