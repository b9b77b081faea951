"""Writing TOML, which the standard library only reads."""

from collections.abc import Mapping

from judge.core.model import Flags, Group, Settings

_LONGEST_ONE_LINE_LIST = 79


def write_settings(settings: Settings, comments: Mapping[str, str], hints: str = "") -> str:
    """Return the text of a problem.toml.

    A key at its default is left out, unless it is in `comments`; its comment may be "". `hints`
    is a block of comments that goes below the keys.
    """
    sections = [_write_keys(settings, comments)]
    if hints:
        sections.append(hints)
    sections += ["[[group]]\n" + _write_keys(group, {}) for group in settings.groups]
    sections += ["[[flags]]\n" + _write_keys(flags, {}) for flags in settings.flags]
    return "\n".join(sections)


def _write_keys(table: Settings | Group | Flags, comments: Mapping[str, str]) -> str:
    lines = []
    for key, value in table._asdict().items():
        is_default = value == table._field_defaults.get(key)
        if key in ("groups", "flags") or (is_default and key not in comments):
            continue
        line = f"{key} = {write_value(value)}"
        if comments.get(key):
            line += f"  # {comments[key]}"
        lines.append(line + "\n")
    return "".join(lines)


def write_value(value: object) -> str:
    if isinstance(value, tuple):
        items = [write_value(item) for item in value]
        one_line = f"[{', '.join(items)}]"
        if len(one_line) <= _LONGEST_ONE_LINE_LIST:
            return one_line
        return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        text = "".join(each if each.isprintable() else f"\\U{ord(each):08X}" for each in escaped)
        return f'"{text}"'
    return str(value).lower()  # a number, true or false
