"""Runs a BERT sentence encoder in NumPy, which spares the distillation a download of PyTorch."""

from collections import defaultdict

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

HEADS = 12
MOST_TOKENS = 256
TOKENS_IN_BATCH = 512


def normalized(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


class Encoder:
    def __init__(self, model: str) -> None:
        self.model = model
        self.weights = load_file(hf_hub_download(model, "model.safetensors"))
        self.tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.depth = sum(name.endswith("query.weight") for name in self.weights)

    def encode(self, texts: list[str]) -> np.ndarray:
        """One unit vector for each text. Texts of equal length are run together, so none needs padding."""
        tokens = [self.tokenizer.encode(text).ids for text in texts]
        by_length: dict[int, list[int]] = defaultdict(list)
        for place, ids in enumerate(tokens):
            by_length[len(ids)].append(place)
        vectors = np.zeros((len(texts), len(self.weights["embeddings.LayerNorm.bias"])), np.float32)
        for length, places in by_length.items():
            step = TOKENS_IN_BATCH // length
            for start in range(0, len(places), step):
                batch = places[start : start + step]
                vectors[batch] = self._forward(np.array([tokens[place] for place in batch])).mean(axis=1)
        return normalized(vectors)

    def _forward(self, ids: np.ndarray) -> np.ndarray:
        count, length = ids.shape
        states = (
            self.weights["embeddings.word_embeddings.weight"][ids]
            + self.weights["embeddings.position_embeddings.weight"][:length]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        states = self._norm("embeddings", states.reshape(count * length, -1))
        for layer in (f"encoder.layer.{index}" for index in range(self.depth)):
            attended = self._dense(f"{layer}.attention.output.dense", self._attend(layer, states, length))
            states = self._norm(f"{layer}.attention.output", states + attended)
            inner = self._dense(f"{layer}.intermediate.dense", states)
            inner *= 0.5 + 0.5 * np.tanh(inner * (0.7978846 + 0.0356774 * inner * inner))  # GELU
            states = self._norm(f"{layer}.output", states + self._dense(f"{layer}.output.dense", inner))
        return states.reshape(count, length, -1)

    def _attend(self, layer: str, states: np.ndarray, length: int) -> np.ndarray:
        width = states.shape[1] // HEADS
        query, key, value = (
            self._dense(f"{layer}.attention.self.{part}", states).reshape(-1, length, HEADS, width).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) / width**0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return (shares / shares.sum(axis=-1, keepdims=True) @ value).swapaxes(1, 2).reshape(states.shape)

    def _dense(self, name: str, states: np.ndarray) -> np.ndarray:
        return states @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _norm(self, name: str, states: np.ndarray) -> np.ndarray:
        centred = states - states.mean(axis=-1, keepdims=True)
        scaled = centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-12)
        return scaled * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]
