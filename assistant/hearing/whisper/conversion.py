"""Turn Whisper's published weights into two ONNX graphs, without PyTorch.

The encoder takes a window of any length, and the silence that would follow it.
The decoder takes tokens with their positions and
a mask, so that one call can carry many rival transcripts which share their beginnings.

A CPU's quickest product takes 8-bit integers with one scale for the whole input, which Whisper's
few huge values would ruin. So the stream that runs through the layers is rotated, to spread those
values evenly. The weights that write to it and read from it do the rotating, at no cost.
"""

from pathlib import Path

import numpy as np
from onnx import TensorProto

from assistant.hearing.local.graph import Graph
from assistant.hearing.local.layers import Floats, Layers
from assistant.hearing.whisper import silence


def convert(source: Path, target: Path, for_gpu: bool) -> None:
    """Write into `target` the model that `source` holds in the Transformers layout."""
    with (target / "decoder.weights").open("wb") as weights:
        decoder = _Decoder(Graph(weights), source, for_gpu)
        decoder.build()
    decoder.graph.save(target / "decoder.onnx")
    with (target / "encoder.weights").open("wb") as weights:
        encoder = _Encoder(Graph(weights), source, for_gpu)
        own_keys_and_values = encoder.build()
    encoder.graph.save(target / "encoder.onnx")
    for value in own_keys_and_values:
        encoder.graph.output(value)
    encoder.graph.save(target / "probe.onnx")
    silence.save(target / "probe.onnx")
    (target / "probe.onnx").unlink()


class _Layers(Layers):
    """The layers that both halves are made of, each named as in the published weights."""

    prefix = "model."

    def __init__(self, graph: Graph, source: Path, for_gpu: bool) -> None:
        super().__init__(graph, source, for_gpu)
        self.heads: int = self.shape["decoder_attention_heads"]
        self.width: int = self.shape["d_model"]
        self.head_size = self.width // self.heads
        angles = np.random.default_rng(0).uniform(0, 2 * np.pi, self.width // 2 - 1)
        self._phases = np.exp(1j * np.pad(angles, 1)).astype(np.complex64)

    def rotated(self, rows: Floats) -> Floats:
        """A shift of phases keeps a row's mean and length, so normalising it works as before."""
        blocks = np.array_split(rows, 1 + len(rows) // self.width)  # To spare memory.
        turned = (np.fft.irfft(np.fft.rfft(block) * self._phases) for block in blocks)
        return np.concatenate(list(turned), dtype=np.float32)

    def normalised(self, x: str) -> str:
        """The norm's own scale and bias are left to `from_stream`."""
        ones = self.graph.constant(np.ones(self.width, np.float32))
        return self.graph.op("LayerNormalization", x, ones)

    def from_stream(self, x: str, norm: str, weight: Floats, bias: Floats | float = 0) -> str:
        shift = weight @ self.read(f"{norm}.bias") + bias
        weight *= self.read(f"{norm}.weight")
        return self.product(x, self.rotated(weight), shift)

    def linear(self, x: str, norm: str, name: str) -> str:
        bias = 0 if name.endswith("k_proj") else self.read(f"{name}.bias")  # Keys have none.
        return self.from_stream(x, norm, self.read(f"{name}.weight"), bias)

    def projections(self, x: str, name: str, parts: str) -> list[str]:
        x = self.normalised(x)
        return [self.linear(x, f"{name}_layer_norm", f"{name}.{part}_proj") for part in parts]

    def add_to_stream(self, x: str, y: str, name: str) -> str:
        weight = self.rotated(self.read(f"{name}.weight").T).T
        bias = self.rotated(self.read(f"{name}.bias")[None])
        return self.graph.op("Add", x, self.product_by_rows(y, weight, bias))

    def keys_and_values(self, kind: str, index: int) -> list[str]:
        shape = (1, self.heads, kind, self.head_size)
        return [self.graph.input(f"{kind}.{index}.{part}", np.float32, *shape) for part in "kv"]

    def add_self_attention(
        self, x: str, name: str, mask: str, past: list[str]
    ) -> tuple[str, list[str]]:
        """The stream, and the keys and values of `past` followed by its own."""
        inputs = [*self.projections(x, name, "qkv"), "", "", mask, *past]
        attention, *present = self.graph.ops(3, "MultiHeadAttention", *inputs, num_heads=self.heads)
        return self.add_to_stream(x, attention, f"{name}.out_proj"), present

    def add_feed_forward(self, x: str, layer: str) -> str:
        inner = self.linear(self.normalised(x), f"{layer}.final_layer_norm", f"{layer}.fc1")
        return self.add_to_stream(x, self.graph.op("Gelu", inner), f"{layer}.fc2")


class _Encoder(_Layers):
    """From a spectrogram to the keys and values that each layer of the decoder listens to."""

    def build(self) -> list[str]:
        """Return the keys and values of its own layers, which are no outputs."""
        graph = self.graph
        x = graph.input("features", np.float32, 1, self.shape["num_mel_bins"], "frames")
        mask = graph.input("mask", np.float32, 1, 1, "new", "all")
        own = []
        x = self._convolve(self._convolve(x, "encoder.conv1", 1), "encoder.conv2", 2)
        x = graph.op("Transpose", x, perm=[0, 2, 1])
        positions = self.weight("encoder.embed_positions.weight")
        length = graph.op("Shape", x, start=1, end=2)
        x = graph.op("Add", x, graph.op("Slice", positions, graph.integers(0), length))
        rotation = self.rotated(np.eye(self.width, dtype=np.float32))
        x = graph.op("MatMul", x, graph.constant(rotation))
        for index in range(self.shape["encoder_layers"]):
            layer = f"encoder.layers.{index}"
            past = self.keys_and_values("past", index)
            x, present = self.add_self_attention(x, f"{layer}.self_attn", mask, past)
            own += present
            x = self.add_feed_forward(x, layer)
        x = self.normalised(x)
        for index in range(self.shape["decoder_layers"]):
            for part in "kv":
                name = f"decoder.layers.{index}.encoder_attn.{part}_proj"
                whole = self.linear(x, "encoder.layer_norm", name)
                heads = graph.op(
                    "Reshape", whole, graph.integers(1, -1, self.heads, self.head_size)
                )
                graph.output(graph.op("Transpose", heads, perm=[0, 2, 1, 3]))
        return own

    def _convolve(self, x: str, name: str, stride: int) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        x = self.graph.op("Conv", x, weight, bias, pads=[1, 1], strides=[stride])
        return self.graph.op("Gelu", x)


class _Decoder(_Layers):
    """From tokens to the log-probabilities of what follows the `wanted` ones."""

    def build(self) -> None:
        graph = self.graph
        tokens = graph.input("tokens", np.int64, 1, "new")
        positions = graph.input("positions", np.int64, 1, "new")
        mask = graph.input("mask", np.float32, 1, 1, "new", "all")
        wanted = graph.input("wanted", np.int64, "wanted")
        embeddings = self.read("decoder.embed_tokens.weight")
        x = graph.op("Gather", graph.constant(self.rotated(embeddings).astype(np.float16)), tokens)
        x = graph.op("Cast", x, to=TensorProto.FLOAT)
        places = graph.constant(self.rotated(self.read("decoder.embed_positions.weight")))
        x = graph.op("Add", x, graph.op("Gather", places, positions))
        for index in range(self.shape["decoder_layers"]):
            layer = f"decoder.layers.{index}"
            past = self.keys_and_values("past", index)
            x, present = self.add_self_attention(x, f"{layer}.self_attn", mask, past)
            for value in present:
                graph.output(value)
            x = self._listen(x, f"{layer}.encoder_attn", self.keys_and_values("sound", index))
            x = self.add_feed_forward(x, layer)
        x = self.normalised(graph.op("Gather", x, wanted, axis=1))
        graph.output(graph.op("LogSoftmax", self.from_stream(x, "decoder.layer_norm", embeddings)))

    def _listen(self, x: str, name: str, sound: list[str]) -> str:
        (query,) = self.projections(x, name, "q")
        attention = self.graph.op("MultiHeadAttention", query, *sound, num_heads=self.heads)
        return self.add_to_stream(x, attention, f"{name}.out_proj")
