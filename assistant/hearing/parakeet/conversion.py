"""Turn Parakeet's published weights into three ONNX graphs, without PyTorch.

The encoder gives a frame for every 80 ms of sound. The predictor reads tokens, one at a time. The
joiner takes a frame and a prediction, and tells which token comes there, and how long it lasts.
"""

from functools import reduce
from pathlib import Path

import numpy as np

from assistant.hearing.local.graph import Graph
from assistant.hearing.local.layers import Floats, Layers

MOST_FRAMES = 256  # 20 seconds, which is more than a passage.
_BATCH_NORM_EPSILON = 1e-5
_LONGEST_WAVE = 10_000
_MIXED = 32
_HADAMARD = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32) / np.float32(2**0.5)] * 5)


def convert(source: Path, target: Path, for_gpu: bool) -> None:
    """Write into `target` the model that `source` holds in the Transformers layout."""
    for name, part in (("encoder", _Encoder), ("predictor", _Predictor), ("joiner", _Joiner)):
        with (target / f"{name}.weights").open("wb") as weights:
            graph = Graph(weights)
            part(graph, source, for_gpu).build()
        graph.save(target / f"{name}.onnx")


class _Layers(Layers):
    def linear(self, x: str, name: str) -> str:
        return self.product(x, self.read(f"{name}.weight"), self.read(f"{name}.bias"))

    def gated(self, gate: str, x: str) -> str:
        return self.graph.op("Mul", x, self.graph.op("Sigmoid", gate))

    def split(self, x: str, parts: int) -> list[str]:
        return self.graph.ops(parts, "Split", x, axis=-1, num_outputs=parts)


class _Encoder(_Layers):
    """A Conformer, whose attention goes by the distance between two frames."""

    def __init__(self, graph: Graph, source: Path, for_gpu: bool) -> None:
        super().__init__(graph, source, for_gpu)
        self.shape = self.shape["encoder_config"]
        self._heads, self._width = self.shape["num_attention_heads"], self.shape["hidden_size"]
        bands = self.shape["num_mel_bins"]
        self._features = graph.input("features", np.float32, 1, 1, "steps", bands)
        # The distances that the sound has room for, and which of them lies between each two frames.
        self._span = [graph.input(name, np.int64, 1) for name in ("least", "most")]
        self._distances = graph.input("distances", np.int64, 1, self._heads, "frames", "frames")

    def build(self) -> None:
        graph, x = self.graph, self._subsampled(self._features)
        for index in range(self.shape["num_hidden_layers"]):
            layer = f"encoder.layers.{index}"
            x = graph.op("Add", x, self._feed_forward(x, layer, "feed_forward1"))
            x = graph.op("Add", x, self._attention(x, layer))
            x = graph.op("Add", x, self._convolution(x, layer))
            x = graph.op("Add", x, self._feed_forward(x, layer, "feed_forward2"))
            norm = (self.weight(f"{layer}.norm_out.{part}") for part in ("weight", "bias"))
            x = graph.op("LayerNormalization", x, *norm)
        graph.output(self.linear(x, "encoder_projector"))

    def _subsampled(self, x: str) -> str:
        graph, channels = self.graph, self.shape["subsampling_conv_channels"]

        def convolved(x: str, number: int, **attributes: object) -> str:
            name = f"encoder.subsampling.layers.{number}"
            weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
            return graph.op("Conv", x, weight, bias, **attributes)

        halving = {"strides": [2, 2], "pads": [1] * 4}
        x = graph.op("Relu", convolved(x, 0, **halving))
        for number in (2, 5):
            x = convolved(x, number, group=channels, **halving)
            x = graph.op("Relu", convolved(x, number + 1))
        x = graph.op("Transpose", x, perm=[0, 2, 1, 3])
        x = graph.op("Reshape", x, graph.integers(0, 0, -1))
        return self.linear(x, "encoder.subsampling.linear")

    def _from_stream(self, x: str, norm: str, weight: Floats) -> str:
        """Each value is mixed with its neighbours, or a few large ones would set the scale."""
        graph = self.graph
        x = graph.op("LayerNormalization", x, graph.constant(np.ones(self._width, np.float32)))
        x = graph.op("Reshape", x, graph.integers(-1, _MIXED))
        x = graph.op("MatMul", x, graph.constant(_HADAMARD))
        x = graph.op("Reshape", x, graph.integers(1, -1, self._width))
        mixed = (weight * self.read(f"{norm}.weight")).reshape(-1, _MIXED) @ _HADAMARD
        return self.product(x, mixed.reshape(weight.shape), weight @ self.read(f"{norm}.bias"))

    def _feed_forward(self, x: str, layer: str, name: str) -> str:
        first, second = (self.read(f"{layer}.{name}.linear{number}.weight") for number in (1, 2))
        x = self._from_stream(x, f"{layer}.norm_{name}", first)
        return self.product_by_rows(self.gated(x, x), second * np.float32(0.5))

    def _attention(self, x: str, layer: str) -> str:
        graph, name = self.graph, f"{layer}.self_attn"
        weight = np.concatenate([self.read(f"{name}.{part}_proj.weight") for part in "qkv"])
        query, key, value = self.split(self._from_stream(x, f"{layer}.norm_self_att", weight), 3)
        for_content, for_distance = (
            graph.op("Add", query, graph.constant(self.read(f"{name}.bias_{part}").ravel()))
            for part in "uv"
        )
        inputs = for_content, key, value, "", "", self._by_distance(for_distance, name)
        x = graph.op("MultiHeadAttention", *inputs, num_heads=self._heads)
        return self.product_by_rows(x, self.read(f"{name}.o_proj.weight"))

    def _by_distance(self, query: str, name: str) -> str:
        """What each frame's attention to each other owes to their distance alone."""
        graph, size = self.graph, self._width // self._heads
        keys = _waves(self._width) @ self.read(f"{name}.relative_k_proj.weight").T
        keys = keys.reshape(-1, self._heads, size).transpose(1, 2, 0) / np.float32(size**0.5)
        near = graph.op("Slice", graph.constant(keys), *self._span, graph.integers(2))
        heads = graph.op("Reshape", query, graph.integers(1, -1, self._heads, size))
        scores = graph.op("MatMul", graph.op("Transpose", heads, perm=[0, 2, 1, 3]), near)
        return graph.op("GatherElements", scores, self._distances, axis=3)

    def _convolution(self, x: str, layer: str) -> str:
        name = f"{layer}.conv"
        first, second = (self.read(f"{name}.pointwise_conv{n}.weight")[..., 0] for n in (1, 2))
        x, gate = self.split(self._from_stream(x, f"{layer}.norm_conv", first), 2)
        x = self._along_time(self.gated(gate, x), name)
        return self.product_by_rows(self.gated(x, x), second)

    def _along_time(self, x: str, name: str) -> str:
        """Each channel's own filter, with the batch norm that follows it."""
        graph = self.graph
        spread = np.sqrt(self.read(f"{name}.norm.running_var") + _BATCH_NORM_EPSILON)
        scale = self.read(f"{name}.norm.weight") / spread
        bias = self.read(f"{name}.norm.bias") - scale * self.read(f"{name}.norm.running_mean")
        kernel = self.read(f"{name}.depthwise_conv.weight") * scale[:, None, None]
        stored = graph.constant(kernel[:, :, None]), graph.constant(bias)
        # As an image one pixel high, for which ONNX Runtime has a quicker kernel.
        x = graph.op("Unsqueeze", graph.op("Transpose", x, perm=[0, 2, 1]), graph.integers(2))
        x = graph.op("Conv", x, *stored, group=self._width, pads=[0, kernel.shape[-1] // 2] * 2)
        return graph.op("Transpose", graph.op("Squeeze", x, graph.integers(2)), perm=[0, 2, 1])


def _waves(width: int) -> Floats:
    """A row for each distance, in sines and cosines."""
    distances = np.arange(-MOST_FRAMES, MOST_FRAMES + 1)
    angles = np.outer(distances, _LONGEST_WAVE ** -(np.arange(0, width, 2) / width))
    return np.stack([np.sin(angles), np.cos(angles)], axis=2, dtype=np.float32).reshape(-1, width)


class _Predictor(_Layers):
    """An LSTM. Its state holds each layer's output and cell, side by side."""

    def build(self) -> None:
        graph, layers = self.graph, self.shape["num_decoder_layers"]
        tokens = graph.input("tokens", np.int64, "rows")
        size = 2 * layers * self.shape["decoder_hidden_size"]
        before, after = self.split(graph.input("state", np.float32, "rows", size), 2 * layers), []
        x = graph.op("Gather", self.weight("decoder.embedding.weight"), tokens)
        for layer in range(layers):
            hidden, cell = before[2 * layer : 2 * layer + 2]
            gates = self._gates(x, f"ih_l{layer}"), self._gates(hidden, f"hh_l{layer}")
            enter, keep, new, leave = self.split(graph.op("Add", *gates), 4)
            cell = graph.op("Add", self.gated(keep, cell), self.gated(enter, graph.op("Tanh", new)))
            x = self.gated(leave, graph.op("Tanh", cell))
            after += [x, cell]
        graph.output(self.linear(x, "decoder.decoder_projector"))
        graph.output(graph.op("Concat", *after, axis=1))

    def _gates(self, x: str, name: str) -> str:
        weight, bias = (self.read(f"decoder.lstm.{part}_{name}") for part in ("weight", "bias"))
        return self.product(x, weight, bias)


class _Joiner(_Layers):
    """From a frame plus a prediction to the probabilities of each token, then of each duration."""

    def build(self) -> None:
        graph, tokens = self.graph, self.shape["vocab_size"]
        sums = graph.input("sums", np.float32, "rows", self.shape["decoder_hidden_size"])
        x = graph.op("Relu", sums)
        weight, bias = self.read("joint.head.weight"), self.read("joint.head.bias")
        for part in (slice(tokens), slice(tokens, None)):
            graph.output(graph.op("Softmax", self.product(x, weight[part], bias[part])))
