from assistant.errors import ExplainedError


class HearingError(ExplainedError):
    """Something went wrong between a sound and its words."""

    catalogue = "hearing"
