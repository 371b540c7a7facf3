"""How a graph is run: where, and with what options."""

from pathlib import Path

import onnxruntime

from assistant.hearing.errors import HearingError


def uses_gpu(device: str) -> bool:
    has_gpu = "CUDAExecutionProvider" in onnxruntime.get_available_providers()
    if device == "cuda" and not has_gpu:
        raise HearingError("hearing.no_gpu")
    return has_gpu and device != "cpu"


def session(graph: Path, gpu: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # Shapes change at every call: these would hold on to memory for each one that they meet.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    # Threads that spin gain little on an idle machine, and lose much on a busy one.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    providers = ["CUDAExecutionProvider"] * gpu + ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(graph, options, providers)
