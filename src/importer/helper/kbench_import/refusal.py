"""Why a problem cannot be converted, in words for its author."""

import traceback


class Refusal(Exception):
    def __init__(self, reason: str, cause: str) -> None:
        super().__init__(cause)
        self.reason = reason


class OutOfTime(BaseException):
    """Not an Exception, so that neither a problem's handlers nor a size's trial swallow it."""


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or "can't allocate memory" in str(error)


def reason_and_cause(error: BaseException) -> tuple[str, str]:
    if isinstance(error, Refusal):
        return error.reason, str(error)
    if isinstance(error, OutOfTime):
        return "timeout", f"{error}: is there an endless loop? --timeout allows more"
    if isinstance(error, SyntaxError):
        return "syntax_error", f"syntax error: {error.msg}"
    if isinstance(error, ModuleNotFoundError):
        return "missing_package", f"the package '{error.name}' is missing; --python picks a Python"
    if is_out_of_memory(error):
        return "out_of_memory", "out of memory; --memory allows more"
    first_line = str(error).strip().partition("\n")[0]
    return "raised", f"{type(error).__name__}: {first_line[:400]}"


def describe(error: BaseException, files: list[str]) -> dict[str, str]:
    """Blames the innermost line of these that was running, or of the code that the first holds."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno))
    own = [*files, f"{files[0]}/reference"]
    lines = [f"{file}:{line}" for file, line in places if file in own and line]
    reason, cause = reason_and_cause(error)
    return {"reason": reason, "message": f"{lines[-1] if lines else files[0]}: {cause}"}
