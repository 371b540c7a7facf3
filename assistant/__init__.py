"""Souffleur: hear, understand, play, word."""

import os

# These libraries report to their makers unless told otherwise, and read this as they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime, which Piper uses too.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # The model hub's client, and its transfer library.
