"""Chooses the words of the table, and finds them in a text as server/src/descriptions/meaning/words.ts does."""

import re
from collections import Counter
from collections.abc import Container, Iterator

import jieba

ENGLISH_WORDS = 17_000
CHINESE_WORDS = 14_000
LONGEST_CHINESE_WORD = 4
# A form this common has a meaning of its own, as "testing" and "used" have.
COMMON_FORMS = 3_000
ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", ""), ("ly", "")]

RUN = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|[\u3400-\u9fff]+")
CHINESE = re.compile(r"[\u3400-\u9fff]")


def is_chinese(text: str) -> bool:
    return CHINESE.search(text) is not None


def base_of(word: str, known: Container[str]) -> str | None:
    bases = (word.removesuffix(ending) + base for ending, base in ENDINGS if word.endswith(ending))
    return next((base for base in bases if len(base) > 2 and base in known), None)


def words_in(text: str, known: Container[str]) -> Iterator[str]:
    for run in RUN.findall(text):
        if not is_chinese(run):
            word = run.lower() if run.lower() in known else base_of(run.lower(), known)
            yield from [word] if word else []
            continue
        while run:
            word = next((run[:size] for size in range(LONGEST_CHINESE_WORD, 1, -1) if run[:size] in known), run[0])
            yield from [word] if word in known else []
            run = run[len(word) :]


def choose_words(libraries: list[str], everyday_english: list[str]) -> dict[str, float]:
    """Each word with its share of all words in its language: the mean of everyday text and of skills."""
    english, chinese = Counter[str](), Counter[str]()
    holders = Counter[str]()
    for text in libraries:
        words = [word for run in RUN.findall(text) for word in (jieba.cut(run) if is_chinese(run) else [run.lower()])]
        holders.update(set(words))
        for word, count in Counter(words).items():
            # Damped, so that no one library's jargon looks common.
            (chinese if is_chinese(word) else english)[word] += round(count**0.8)
    # Zipf's law turns a rank into a frequency.
    by_rank = {word: 1 / (rank + 10) for rank, word in enumerate(everyday_english)}
    by_count = {word: count for word, count in jieba.dt.FREQ.items() if count and RUN.fullmatch(word) and is_chinese(word)}
    english_shares = _mixed(by_rank, {word: count for word, count in english.items() if holders[word] > 1})
    chinese_shares = _mixed(by_count, {word: count for word, count in chinese.items() if holders[word] > 1})

    kept = [word for rank, word in enumerate(english_shares) if rank < COMMON_FORMS or not base_of(word, english_shares)]
    bases = [base_of(word, english_shares) or word for word in list(english_shares)[:ENGLISH_WORDS]]
    english_words = list(dict.fromkeys([*kept[:COMMON_FORMS], *bases, *kept]))[:ENGLISH_WORDS]
    chinese_words = [word for word in chinese_shares if len(word) <= LONGEST_CHINESE_WORD][:CHINESE_WORDS]
    shares = english_shares | chinese_shares
    return {word: shares[word] for word in sorted(english_words + chinese_words)}


def _mixed(*sources: dict[str, float]) -> dict[str, float]:
    shares: dict[str, float] = {}
    for source in sources:
        total = sum(source.values()) * len(sources)
        for word, count in source.items():
            shares[word] = shares.get(word, 0) + count / total
    return dict(sorted(shares.items(), key=lambda item: (-item[1], item[0])))
