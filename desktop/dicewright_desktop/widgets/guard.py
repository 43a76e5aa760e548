"""Keeps an error in an event handler from ending the process."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R", bound=bool | None)


def guarded(handler: Callable[P, R]) -> Callable[P, R]:
    """For an event that Qt sends from inside a call of ours, such as ``show`` or ``close``.

    PySide holds the error back for that caller, and can crash before it gets there.
    """

    @wraps(handler)
    def handle(*arguments: P.args, **options: P.kwargs) -> R:
        try:
            return handler(*arguments, **options)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return cast(R, False)

    return handle
