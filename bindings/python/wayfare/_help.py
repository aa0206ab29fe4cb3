"""Adds the descriptions of keyword arguments to the help of the functions that take them."""

import inspect
from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def takes(keywords: type) -> Callable[[Function], Function]:
    """Appends the docstring of a TypedDict to a function's. The function is not wrapped, so calls cost no more."""

    def describe(function: Function) -> Function:
        # `python -OO` removes docstrings.
        if function.__doc__ and keywords.__doc__:
            function.__doc__ = f"{inspect.cleandoc(function.__doc__)}\n\n{inspect.cleandoc(keywords.__doc__)}"
        return function

    return describe
