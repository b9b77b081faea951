"""The names under which contests publish an input and its answer."""

import re
from collections.abc import Iterator

_INPUT_WORD = r"(?i)(?<![a-z])in(?:put)?(s?)(?![a-z])"
_ANSWER_WORD = r"(?i)(?<![a-z])(?:out(?:put)?|ans(?:wer)?)s?(?![a-z])"


def pair_up(names: list[str]) -> dict[str, str]:
    """The answer of each input, among these paths.

    An answer's path is its input's with `out` or `ans` for `in`, in the file's name, in its
    folder's or in both; or with `.a` added.
    """
    unused = {name.casefold(): name for name in reversed(names)}
    pairs = {}
    for name in names:
        wanted = (answer.casefold() for answer in _answers(name))
        answer = next((answer for answer in wanted if answer in unused), None)
        if answer and unused.pop(name.casefold(), None):
            pairs[name] = unused.pop(answer)
    return pairs


def case_name(given: str) -> str:
    """Its input's path without the suffix. In `input.7`, what follows the dot is the name."""
    stem, dot, suffix = given.rpartition(".")
    known = suffix.lower() in ("in", "txt") or (
        suffix.isalpha() and not re.search(r"(?i)(^|/)in(put)?$", stem)
    )
    return stem if dot and known else given


def is_half(name: str) -> bool:
    """Whether it is named as one side of a case."""
    *_, folder, file = f"/{name}".split("/")
    named = any(
        re.search(word, file) or re.fullmatch(word, folder) for word in (_INPUT_WORD, _ANSWER_WORD)
    )
    return named or bool(re.fullmatch(r"[0-9]+(\.a)?", file))


def _answers(name: str) -> Iterator[str]:
    folder, slash, file = name.rpartition("/")
    for place in folder, *_as_answer(folder):
        for answer in *_as_answer(file), *[file] * (place != folder):
            yield place + slash + answer
    yield f"{name}.a"


def _as_answer(text: str) -> Iterator[str]:
    for word in reversed(list(re.finditer(_INPUT_WORD, text))):
        for other in "out", "output", "ans", "answer":
            yield text[: word.start()] + other + word[1] + text[word.end() :]
