"""The checks on a public function's arguments, which are also a command's flags."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, ParamSpec, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from actio.errors import InvalidRequestError

P = ParamSpec("P")
T = TypeVar("T")

Count = Annotated[int, Field(ge=1)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]

Progress = Callable[[str, int, int], None]
"""Takes the stage's name, the steps done and their total, which is never 0."""


def no_progress(stage: str, done: int, total: int) -> None:
    pass


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Hold keyword-only arguments to their annotations, with an error that names the argument."""
    parameters = inspect.signature(function).parameters.values()
    types = {p.name: p.annotation for p in parameters if p.kind == p.KEYWORD_ONLY}
    config = ConfigDict(arbitrary_types_allowed=True)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        for name in types.keys() & kwargs.keys():
            try:
                kwargs[name] = TypeAdapter(types[name], config=config).validate_python(kwargs[name])
            except ValidationError as error:
                problem = {**error.errors()[0], "loc": (name,)}
                raise InvalidRequestError.from_validation([problem]) from None
        return function(*args, **kwargs)

    return call
