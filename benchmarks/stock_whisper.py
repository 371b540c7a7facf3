"""The peer of the speech benchmarks: faster-whisper `small` as shipped, int8, kept loaded.

Its model is converted here from the same published weights as ours.
"""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer


class StockWhisper:
    def __init__(self) -> None:
        wanted = ["*config.json", "tokenizer.json", "model.safetensors"]
        source = snapshot_download("openai/whisper-small", allow_patterns=wanted)
        with tempfile.TemporaryDirectory() as folder:
            _convert(Path(source), Path(folder))
            self._model = WhisperModel(folder, device="cpu", compute_type="int8")

    def transcribe(self, sound: str | NDArray[np.float32]) -> str:
        """`sound` is a file's path, or samples at 16 kHz."""
        segments, _ = self._model.transcribe(sound, language="fr")
        return "".join(segment.text for segment in segments).strip()


def _convert(source: Path, target: Path) -> None:
    shape = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    weights = _Weights(source / "model.safetensors")
    weights.fill_encoder(spec.encoder)
    weights.fill_decoder(spec.decoder)

    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.register_vocabulary(_vocabulary(source, shape["vocab_size"]))

    spec.validate()
    spec.optimize(quantization="int8_float32")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _vocabulary(source: Path, size: int) -> list[str]:
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokens = (tokenizer.id_to_token(index) for index in range(size))
    # Older tokenizers leave out the timestamps, which end the vocabulary.
    return [f"<|{index}|>" if token is None else token for index, token in enumerate(tokens)]


class _Weights:
    """Copies the tensors of a safetensors file to their places in a specification."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def fill_encoder(self, encoder: Any) -> None:
        self._fill_linear(encoder.conv1, "encoder.conv1")
        self._fill_linear(encoder.conv2, "encoder.conv2")
        self._fill_stack(encoder, "encoder")

    def fill_decoder(self, decoder: Any) -> None:
        embeddings = self._read("decoder.embed_tokens.weight")
        decoder.embeddings.weight = decoder.projection.weight = embeddings
        self._fill_stack(decoder, "decoder")
        for index, layer in enumerate(decoder.layer):
            name = f"decoder.layers.{index}.encoder_attn"
            query, key_value, output = layer.attention.linear
            self._fill_linear(query, f"{name}.q_proj")
            self._fill_linear(key_value, f"{name}.k_proj", f"{name}.v_proj")
            self._fill_linear(output, f"{name}.out_proj")
            self._fill_norm(layer.attention.layer_norm, f"{name}_layer_norm")

    def _fill_stack(self, stack: Any, side: str) -> None:
        stack.position_encodings.encodings = self._read(f"{side}.embed_positions.weight")
        self._fill_norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            inputs, output = layer.self_attention.linear
            self._fill_linear(inputs, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
            self._fill_linear(output, f"{name}.self_attn.out_proj")
            self._fill_norm(layer.self_attention.layer_norm, f"{name}.self_attn_layer_norm")
            self._fill_linear(layer.ffn.linear_0, f"{name}.fc1")
            self._fill_linear(layer.ffn.linear_1, f"{name}.fc2")
            self._fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def _fill_linear(self, linear: Any, *names: str) -> None:
        """Several names are fused into one layer. Whisper's keys have no bias."""
        weights = [self._read(f"{name}.weight") for name in names]
        biases = [
            np.zeros_like(weight[:, 0]) if name.endswith("k_proj") else self._read(f"{name}.bias")
            for name, weight in zip(names, weights, strict=True)
        ]
        linear.weight, linear.bias = np.concatenate(weights), np.concatenate(biases)

    def _fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _read(self, name: str) -> NDArray[np.float16]:
        with safe_open(self._file, framework="numpy") as tensors:
            return np.asarray(tensors.get_tensor(f"model.{name}"), dtype=np.float16)
