"""Measurements, each beside its peer."""

import assistant  # noqa: F401  It turns telemetry off, which must precede a peer's imports too.
