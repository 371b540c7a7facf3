"""Turn Whisper's published weights into two 8-bit ONNX graphs, without PyTorch.

The encoder takes a window of any length. The decoder takes tokens with their positions and
a mask, so that one call can carry many rival readings which share their beginnings.
"""

import json
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from safetensors import safe_open

from assistant.hearing.whisper.graph import Graph
from assistant.hearing.whisper.network import save_resting_frames

Floats = NDArray[np.float32]

_BLOCK = 128  # Weights that share one scale.


def convert(source: Path, target: Path) -> None:
    """Write into `target` the model that `source` holds in the Transformers layout."""
    for name, half in (("encoder", _Encoder), ("decoder", _Decoder)):
        with (target / f"{name}.weights").open("wb") as weights:
            graph = Graph(weights)
            half(graph, source).build()
        graph.save(target / f"{name}.onnx")
    save_resting_frames(target)
    for name in ("tokenizer.json", "generation_config.json"):
        shutil.copyfile(source / name, target / name)


class _Layers:
    """The layers that both halves are made of, each named as in the published weights."""

    def __init__(self, graph: Graph, source: Path) -> None:
        self.graph = graph
        self._file = source / "model.safetensors"
        self.shape = json.loads((source / "config.json").read_bytes())
        self.heads: int = self.shape["decoder_attention_heads"]
        self.head_size: int = self.shape["d_model"] // self.heads

    def read(self, name: str) -> Floats:
        # Opened anew each time, so that the file's pages do not pile up in memory.
        with safe_open(self._file, framework="numpy") as tensors:
            return np.asarray(tensors.get_tensor(f"model.{name}"), dtype=np.float32)

    def weight(self, name: str) -> str:
        return self.graph.constant(self.read(name))

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.graph.op("LayerNormalization", x, scale, bias)

    def linear(self, x: str, name: str) -> str:
        product = self.product(x, self.read(f"{name}.weight"))
        if name.endswith("k_proj"):  # Whisper's keys have no bias.
            return product
        return self.graph.op("Add", product, self.weight(f"{name}.bias"))

    def product(self, x: str, weight: Floats) -> str:
        """Multiply in 8 bits, with a scale for each block: Whisper has a few huge values."""
        rows, columns = weight.shape
        blocks = weight.reshape(rows, -1, _BLOCK)
        scales = np.maximum(blocks.max(axis=2), -blocks.min(axis=2)).clip(min=1e-12) / 127
        blocks /= scales[..., None]
        blocks += 128.5
        stored = self.graph.constant(blocks.astype(np.uint8)), self.graph.constant(scales)
        sizes = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK}
        return self.graph.op("MatMulNBits", x, *stored, accuracy_level=4, **sizes)

    def projections(self, x: str, name: str) -> list[str]:
        x = self.norm(x, f"{name}_layer_norm")
        return [self.linear(x, f"{name}.{part}_proj") for part in "qkv"]

    def add_attention(self, x: str, attention: str, name: str) -> str:
        return self.graph.op("Add", x, self.linear(attention, f"{name}.out_proj"))

    def add_feed_forward(self, x: str, layer: str) -> str:
        inner = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.graph.op("Add", x, self.linear(self.graph.op("Gelu", inner), f"{layer}.fc2"))


class _Encoder(_Layers):
    """From a spectrogram to the keys and values that each layer of the decoder listens to."""

    def build(self) -> None:
        graph = self.graph
        x = graph.input("features", np.float32, 1, self.shape["num_mel_bins"], "frames")
        x = self._convolve(self._convolve(x, "encoder.conv1", 1), "encoder.conv2", 2)
        x = graph.op("Transpose", x, perm=[0, 2, 1])
        positions = self.weight("encoder.embed_positions.weight")
        length = graph.op("Shape", x, start=1, end=2)
        x = graph.op("Add", x, graph.op("Slice", positions, graph.integers(0), length))
        for index in range(self.shape["encoder_layers"]):
            layer = f"encoder.layers.{index}"
            inputs = self.projections(x, f"{layer}.self_attn")
            attention = graph.op("MultiHeadAttention", *inputs, num_heads=self.heads)
            x = self.add_feed_forward(self.add_attention(x, attention, f"{layer}.self_attn"), layer)
        x = self.norm(x, "encoder.layer_norm")
        for index in range(self.shape["decoder_layers"]):
            for part in "kv":
                whole = self.linear(x, f"decoder.layers.{index}.encoder_attn.{part}_proj")
                heads = graph.op(
                    "Reshape", whole, graph.integers(1, -1, self.heads, self.head_size)
                )
                graph.output(graph.op("Transpose", heads, perm=[0, 2, 1, 3]))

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
        x = graph.op("Gather", graph.constant(embeddings.astype(np.float16)), tokens)
        x = graph.op("Cast", x, to=TensorProto.FLOAT)
        places = graph.op("Gather", self.weight("decoder.embed_positions.weight"), positions)
        x = graph.op("Add", x, places)
        for index in range(self.shape["decoder_layers"]):
            layer = f"decoder.layers.{index}"
            x = self._recall(x, f"{layer}.self_attn", mask, self._keys_and_values("past", index))
            x = self._listen(x, f"{layer}.encoder_attn", self._keys_and_values("sound", index))
            x = self.add_feed_forward(x, layer)
        x = self.norm(graph.op("Gather", x, wanted, axis=1), "decoder.layer_norm")
        graph.output(graph.op("LogSoftmax", self.product(x, embeddings)))

    def _keys_and_values(self, kind: str, index: int) -> list[str]:
        shape = (1, self.heads, kind, self.head_size)
        return [self.graph.input(f"{kind}.{index}.{part}", np.float32, *shape) for part in "kv"]

    def _recall(self, x: str, name: str, mask: str, past: list[str]) -> str:
        inputs = [*self.projections(x, name), "", "", mask, *past]
        attention, *present = self.graph.ops(3, "MultiHeadAttention", *inputs, num_heads=self.heads)
        for value in present:
            self.graph.output(value)
        return self.add_attention(x, attention, name)

    def _listen(self, x: str, name: str, sound: list[str]) -> str:
        query = self.linear(self.norm(x, f"{name}_layer_norm"), f"{name}.q_proj")
        attention = self.graph.op("MultiHeadAttention", query, *sound, num_heads=self.heads)
        return self.add_attention(x, attention, name)
