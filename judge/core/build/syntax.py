"""`syntax.py SCRIPT NAME` prints why Python would refuse a script, if it would, calling it NAME.

It is a program of its own since parsing can take gigabytes. It never imports the judge.
"""

import re
import sys

# A byte-order mark, or a comment in the first two lines as in PEP 263.
DECLARES_ENCODING = rb"\xef\xbb\xbf|(?:[ \t\f]*(?:#.*)?\r?\n)?[ \t\f]*#.*coding[:=][ \t]*[-\w.]+"


def complaint(code: bytes, name: str) -> str:
    try:
        if not re.match(DECLARES_ENCODING, code):
            code.decode()  # `compile` forgives a comment that is not UTF-8, but Python does not
        compile(code, name, "exec", dont_inherit=True)
    except UnicodeDecodeError as error:
        line = code.count(b"\n", 0, error.start) + 1
        return f"{name}:{line}: this is not UTF-8; save it as UTF-8"
    except SyntaxError as error:
        place = f"{name}:{error.lineno}" if error.lineno else name
        return f"{place}: {type(error).__name__}: {error.msg}\n    {(error.text or '').strip()}"
    except (ValueError, RecursionError, MemoryError) as error:
        return f"{name}: {str(error) or 'it is nested too deeply'}"
    return ""


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as script:
        print(complaint(script.read(), sys.argv[2]).strip(), end="")
