"""The names under which contests publish an input and its answer."""

import re
from collections.abc import Iterator

INPUT_WORD = r"(?i)(?<![a-z])in(?:put)?(?P<plural>s?)(?![a-z])"


def pair_up(names: list[str]) -> dict[str, str]:
    """Find the answer of each input among these paths.

    An answer's path is its input's with `out` or `ans` for `in`, in the file's name, in its
    folder's or in both; or with `.a` added.
    """
    unused = {name.casefold(): name for name in reversed(names)}
    pairs = {}
    for name in names:
        for answer in _possible_answers(name):
            if answer.casefold() in unused and name.casefold() in unused:
                del unused[name.casefold()]
                pairs[name] = unused.pop(answer.casefold())
                break
    return pairs


def case_name(input_path: str) -> str:
    """Drop the suffix from an input's path. In `input.7`, what follows the dot is no suffix."""
    stem, dot, suffix = input_path.rpartition(".")
    if not dot:
        return input_path
    if suffix.lower() in ("in", "txt"):
        return stem
    stem_is_just_input = re.search(r"(?i)(^|/)in(put)?$", stem)
    if suffix.isalpha() and not stem_is_just_input:
        return stem
    return input_path


def _possible_answers(input_path: str) -> Iterator[str]:
    folder, slash, file = input_path.rpartition("/")
    for answer_file in _with_answer_word(file):
        yield folder + slash + answer_file
    for answer_folder in _with_answer_word(folder):
        for answer_file in *_with_answer_word(file), file:
            yield answer_folder + slash + answer_file
    yield f"{input_path}.a"


def _with_answer_word(text: str) -> Iterator[str]:
    """Yield the text with an `in` or `input` changed to each word for an answer; the last first."""
    for word in reversed(list(re.finditer(INPUT_WORD, text))):
        for answer_word in "out", "output", "ans", "answer":
            yield text[: word.start()] + answer_word + word["plural"] + text[word.end() :]
