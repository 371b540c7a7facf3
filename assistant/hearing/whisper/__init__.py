"""The Whisper model on ONNX Runtime: fetched, converted, run and searched."""
