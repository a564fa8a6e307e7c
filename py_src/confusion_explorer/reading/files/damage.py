"""Whatever a library raises over a damaged file becomes one refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from confusion_explorer.base.problems import Refusal


@contextmanager
def refusing_damage(what: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, ImportError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is not an Exception, and its class cannot be imported
        message = f"This file is not {what} that can be opened. It may be damaged, cut short or locked."
        raise Refusal("not-text", f"{message} Save it again, or save the predictions as CSV.") from error
