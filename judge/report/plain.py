"""Users' text made safe to show. Every kind of report goes through here."""

from judge.model import Evidence, Excerpt, Outcome, Ruling, counted

_LABEL_WIDTH = 10
_MESSAGE_LINES = 25
_MESSAGE_WIDTH = 500

_NAMED = {"\t": r"\t", "\n": r"\n", "\r": r"\r"}


def escape(text: str) -> str:
    """One line with nothing in it that a terminal or an XML parser would act on."""
    return text if text.isprintable() else "".join(map(_escape_character, text))


def escape_lines(text: str) -> list[str]:
    return [escape(line.expandtabs()) for line in text.split("\n")] if text else []


def message_lines(message: str) -> list[str]:
    """A message that may be as long as a compiler's, cut to fit a screen."""
    lines = escape_lines(message)
    shown = [line[:_MESSAGE_WIDTH] + "..." * (len(line) > _MESSAGE_WIDTH) for line in lines]
    if len(lines) > _MESSAGE_LINES:
        shown[_MESSAGE_LINES:] = [f"... and {counted(len(lines) - _MESSAGE_LINES, 'more line')}"]
    return shown


def _escape_character(character: str) -> str:
    if character.isprintable():
        return character
    code = ord(character)
    if code < 0x80 or 0xDC80 <= code <= 0xDCFF:  # the second range stands for undecodable bytes
        return _NAMED.get(character, f"\\x{code & 0xFF:02x}")
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def evidence_lines(evidence: Evidence) -> list[str]:
    return [
        row for field in zip(Evidence._fields, evidence, strict=True) for row in labelled(*field)
    ]


def labelled(label: str, excerpt: Excerpt) -> list[str]:
    label, rows = f"{label.replace('_', ' '):<{_LABEL_WIDTH - 1}} ", list[str]()
    for index, line in enumerate(excerpt.lines):
        rows.append((" " * len(label) if index else label) + escape(line))
        if excerpt.caret and excerpt.caret[0] == index:
            rows.append(" " * (len(label) + _columns(escape(line[: excerpt.caret[1]]))) + "^")
    return rows


def _columns(text: str) -> int:
    import unicodedata

    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.combining(character) > 0 for character in text)


def full_message(ruling: Ruling) -> str:
    return "\n".join(escape_lines(ruling.message) + evidence_lines(ruling.evidence))


def blinded(outcome: Outcome) -> Outcome:
    results = (
        r
        if r.case.is_sample
        else r._replace(ruling=r.ruling._replace(evidence=Evidence()), output=None)
        for r in outcome.results
    )
    return outcome._replace(results=tuple(results))
