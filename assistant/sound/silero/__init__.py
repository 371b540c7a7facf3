"""Silero's voice activity detector: how likely it is that someone speaks.

The model beside this file is Silero's own, unchanged, from their package silero-vad 6.2.3,
under the licence beside it. That package cannot be installed without PyTorch.
"""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistant.sound.samples import Samples

STEP_SAMPLES = 512
_CONTEXT_SAMPLES = 64


class Silero:
    """One stream of sound: it remembers what it was given before."""

    def __init__(self) -> None:
        self._h = self._c = np.zeros((1, 1, 128), np.float32)
        self._context = np.zeros(_CONTEXT_SAMPLES, np.float32)

    def likelihoods(self, samples: Samples) -> NDArray[np.float32]:
        """One for each step of these samples. The last step is completed with silence."""
        padding = np.zeros(-len(samples) % STEP_SAMPLES, np.float32)
        sound = np.concatenate([self._context, samples, padding])
        self._context = sound[-_CONTEXT_SAMPLES:]
        steps = sliding_window_view(sound, _CONTEXT_SAMPLES + STEP_SAMPLES)[::STEP_SAMPLES]
        inputs = {"input": steps.copy(), "h": self._h, "c": self._c}
        likelihoods, self._h, self._c = _session().run(None, inputs)
        return np.ravel(likelihoods)


@cache
def _session() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    model = Path(__file__).with_name("silero_vad_16k_sequence.onnx")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
