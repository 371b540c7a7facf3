"""Published weights, written into a graph as products of 8-bit integers."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from assistant.hearing.local.graph import Graph

Floats = NDArray[np.float32]

_LARGEST_WEIGHT = 64  # Not 127: a CPU without VNNI adds pairs of products in 16 bits.


class Layers:
    """`source` is a folder in the Transformers layout."""

    prefix = ""  # Of every weight's name.

    def __init__(self, graph: Graph, source: Path, for_gpu: bool) -> None:
        self.graph = graph
        self.shape = json.loads((source / "config.json").read_bytes())
        self._for_gpu = for_gpu
        self._file = source / "model.safetensors"

    def read(self, name: str) -> Floats:
        # Opened anew each time, so that the file's pages do not pile up in memory.
        with safe_open(self._file, framework="numpy") as tensors:
            return np.asarray(tensors.get_tensor(self.prefix + name), dtype=np.float32)

    def weight(self, name: str) -> str:
        return self.graph.constant(self.read(name))

    def product(self, x: str, weight: Floats, bias: Floats | None = None) -> str:
        """A CPU's quickest product has one scale for the whole of `x`. This uses `weight` up."""
        graph = self.graph
        shift = graph.constant(np.zeros(len(weight), np.float32) if bias is None else bias)
        if self._for_gpu:  # ONNX Runtime has the 8-bit product on CPUs only.
            return graph.op("Add", graph.op("MatMul", x, graph.constant(weight.T)), shift)
        scales = np.maximum(weight.max(axis=1), -weight.min(axis=1)) / _LARGEST_WEIGHT
        weight /= scales[:, None].clip(min=1e-12)
        integers = np.rint(weight, out=weight).astype(np.int8).T
        stored = graph.constant(integers), graph.constant(scales), "", shift
        return graph.op("DynamicQuantizeMatMul", x, *stored)

    def product_by_rows(self, x: str, weight: Floats, bias: Floats | None = None) -> str:
        """For an `x` that is not normalised: each of its rows is first brought to one scale."""
        graph = self.graph
        peak = graph.op("ReduceMax", graph.op("Abs", x), graph.integers(-1))
        product = graph.op("Mul", self.product(graph.op("Div", x, peak), weight), peak)
        return product if bias is None else graph.op("Add", product, graph.constant(bias))
