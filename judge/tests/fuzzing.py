"""Files for tests on seeded random inputs."""

from judge.core.errors import JudgeError

SCRAPS = [
    b"",
    b"\xff\xfe",
    b"\0",
    b'"',
    b"[",
    b"{}",
    b"9" * 5000,
    b"null",
    b"inf",
    b"\n",
    b"-",
    b"1",
]


def random_text(chance):
    awkward = "\"'\\$#=[]{}<>\n\r\t\0\x1b\x7f\u2028\ufeff\uffffé😀 a1"
    return "".join(chance.choices(awkward, k=chance.randint(1, 12)))


def write_scratch(path, chunks):
    path.unlink(missing_ok=True)
    path.write_bytes(b"".join(chunks))
    return path


def check_damaged_copies(chance, tmp_path, parse, sample):
    """Check that each damaged copy of the sample is read, or refused by its file's name."""
    refusals = 0
    for _ in range(600):
        start = chance.randrange(len(sample))
        parts = sample[:start], chance.choice(SCRAPS), sample[start + chance.randrange(5) :]
        try:
            parse(write_scratch(tmp_path / "damaged", parts))
        except JudgeError as error:
            assert "damaged" in str(error)
            refusals += 1
    assert 0 < refusals < 600
