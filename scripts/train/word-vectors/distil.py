"""Distils two sentence encoders into one table of word vectors, for English and Chinese.

Each word starts from what an encoder makes of it alone. The vectors are then corrected so that their sum over a
sentence points where the encoder's vector for that sentence does.
"""

import json
import random
import re
import string
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from encoder import Encoder, normalized
from scipy import sparse
from vocabulary import choose_words, is_chinese, words_in

# The first was trained to find answers to questions, so it sets the space. The second brings Chinese into it.
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TABLE = Path(__file__).parents[3] / "server/src/descriptions/meaning/word-vectors.json"

SENTENCES = 20_000
SENTENCES_OF_ONE_LIBRARY = 2_500
BRIDGE_WORDS = 6_000
BRIDGE_SENTENCES = 3_000
TRANSLATION_SHARPNESS = 15
# A word with this share of all text has half the weight of a rare one (smooth inverse frequency).
HALF_WEIGHT_SHARE = 1e-3
CORRECTION_STEPS = 8
WHITENING = 0.35

# The file's format, which server/src/descriptions/meaning/table.ts reads.
DIMENSIONS = 192
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
WEIGHT_OF_ONE = 32
LEVELS = np.array([-2.152, -1.344, -0.756, -0.245, 0.245, 0.756, 1.344, 2.152])


def main(corpus: Path) -> None:
    english = Encoder(ENGLISH_MODEL)
    libraries = read_libraries(corpus)
    tokens = english.tokenizer.get_vocab()
    everyday = [token for token in sorted(tokens, key=tokens.get) if re.fullmatch("[a-z]{2,}", token)]
    shares = choose_words(list(libraries.values()), everyday)
    # The ranking is measured on these libraries, so none of their sentences is learnt.
    measured = {record["source"] for record in read_records(corpus / "triggers.jsonl")}
    sentences = choose_sentences([text for name, text in libraries.items() if name not in measured], shares)

    targets = centred(english.encode(sentences))
    alone = words_alone(english, shares, sentences, targets)
    frequencies = np.array(list(shares.values()), np.float32)[:, None]
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + frequencies)
    counts = count_words(sentences, list(shares))
    # One linear map corrects all words, those in no sentence too.
    to_sentences = ridge(normalized(counts @ (alone * weights)), normalized(targets))
    vectors = corrected(normalized(alone @ to_sentences) * weights, counts, normalized(targets))
    table = {"words": " ".join(shares), "rows": quantized(reduced(vectors, frequencies))}
    TABLE.write_text(json.dumps(table, indent=2) + "\n", newline="\n")


def read_records(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_libraries(corpus: Path) -> dict[str, str]:
    """The prose of each repository's skills."""
    libraries: dict[str, str] = defaultdict(str)
    for skill in read_records(corpus / "skills.jsonl"):
        libraries[skill["repo"]] += re.sub(r"```.*?```", "", skill["files"].get("SKILL.md", ""), flags=re.S) + "\n"
    return libraries


def choose_sentences(libraries: list[str], known: dict[str, float]) -> list[str]:
    def is_prose(text: str) -> bool:
        words = len(list(words_in(text, known)))
        return 4 <= words <= 20 and len(text) < 12 * words

    def shuffled(texts: list[str]) -> list[str]:
        distinct = list(dict.fromkeys(texts))
        random.Random(0).shuffle(distinct)
        return distinct

    chosen: list[str] = []
    for library in libraries:
        parts = (re.sub(r"[*`#>]+|^\W+|^description:", "", part).strip() for part in re.split(r"[\n|。；]|\. ", library))
        chosen += shuffled(list(filter(is_prose, parts)))[:SENTENCES_OF_ONE_LIBRARY]
    return [sentence for sentence in shuffled(chosen) if not is_chinese(sentence)][:SENTENCES]


def words_alone(english: Encoder, shares: dict[str, float], sentences: list[str], targets: np.ndarray) -> np.ndarray:
    """A unit vector for each word, in the English encoder's space. English words sort before Chinese ones."""
    english_words = [word for word in shares if not is_chinese(word)]
    english_vectors = centred(english.encode(english_words))
    common = sorted(range(len(english_words)), key=lambda place: -shares[english_words[place]])[:BRIDGE_WORDS]

    multilingual = Encoder(MULTILINGUAL_MODEL)
    chinese = centred(multilingual.encode([word for word in shares if is_chinese(word)]))
    bridge = centred(multilingual.encode([english_words[place] for place in common]))
    to_english = ridge(
        np.vstack([bridge, centred(multilingual.encode(sentences[:BRIDGE_SENTENCES]))]),
        np.vstack([english_vectors[common], targets[:BRIDGE_SENTENCES]]),
    )
    # A Chinese word lies halfway between where that map puts it and where its nearest translations are.
    closeness = np.exp(TRANSLATION_SHARPNESS * normalized(chinese) @ normalized(bridge).T)
    translated = normalized(closeness @ normalized(english_vectors[common]))
    return normalized(np.vstack([english_vectors, normalized(chinese @ to_english) + translated]))


def count_words(sentences: list[str], words: list[str]) -> sparse.csr_array:
    places = {word: place for place, word in enumerate(words)}
    cells = [(row, places[word]) for row, sentence in enumerate(sentences) for word in words_in(sentence, places)]
    return sparse.csr_array((np.ones(len(cells), np.float32), tuple(zip(*cells))), (len(sentences), len(words)))


def corrected(vectors: np.ndarray, counts: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Ridge regression towards the given vectors, by preconditioned conjugate gradients."""
    shares = sparse.diags_array(1 / np.linalg.norm(counts @ vectors, axis=1)) @ counts
    diagonal = (shares * shares).sum(axis=0)[:, None] + 1
    residual = shares.T @ (targets - shares @ vectors)
    direction = residual / diagonal
    error = (residual * direction).sum()
    for _ in range(CORRECTION_STEPS):
        effect = shares.T @ (shares @ direction) + direction
        step = error / (direction * effect).sum()
        vectors = vectors + step * direction
        residual -= step * effect
        error, before = (residual * residual / diagonal).sum(), error
        direction = residual / diagonal + error / before * direction
    return vectors


def reduced(vectors: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """The principal components, partly whitened, and turned at random so that all have one distribution."""
    weighted = vectors * frequencies**0.25
    variances, axes = np.linalg.eigh(weighted.T @ weighted)
    turn, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSIONS, DIMENSIONS)))
    return (vectors @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** WHITENING) @ turn


def quantized(vectors: np.ndarray) -> str:
    """Three bits for each dimension, and six for the length."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    weights = np.round(WEIGHT_OF_ONE * lengths / np.median(lengths)).clip(1, len(DIGITS) - 1).astype(int)
    levels = np.searchsorted((LEVELS[1:] + LEVELS[:-1]) / 2, normalized(vectors) * DIMENSIONS**0.5)
    return "".join(DIGITS[digit] for digit in np.hstack([weights, levels[:, ::2] * 8 + levels[:, 1::2]]).flat)


def centred(vectors: np.ndarray) -> np.ndarray:
    return vectors - vectors.mean(axis=0)


def ridge(inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    return np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1], dtype=np.float32), inputs.T @ outputs)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
