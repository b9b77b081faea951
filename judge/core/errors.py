"""The two ways in which work fails: through the judge's side, or through a source."""


class JudgeError(Exception):
    """The judge cannot do its job. The message says what is wrong, where, and what to do."""


class UnknownProblemError(JudgeError):
    def __init__(self, typed: str, hint: str) -> None:
        super().__init__(f"no problem is named '{typed}'; {hint}")
        self.typed = typed


class RefusedFlagError(JudgeError):
    """The compiler cannot build even a right program in the way that it was asked to."""


class CompileError(Exception):
    """A source does not compile. The message is the compiler's, or says why that was stopped."""


def explain(error: JudgeError | OSError) -> str:
    """Word an error for the user, without Python's `[Errno 2]`."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    return error.strerror
