"""An operation is one typed function. Its signature and docstring give every face what it needs."""

import inspect
import re
import types
import unicodedata
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import (
    Any,
    Concatenate,
    Generic,
    Literal,
    ParamSpec,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from ..library.errors import BadArgument
from ..library.shelf import Shelf

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound=Mapping[str, object])

LARGEST_NUMBER = 2**31 - 1
_USUAL_MOST_CHARACTERS = 2000
_JSON_TYPES = {str: "string", int: "integer", bool: "boolean", list: "array"}
_BOOLEANS = {"true": True, "1": True, "on": True, "false": False, "0": False, "off": False}
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class About:
    """Describes an argument. The bounds are on a number's value, or else on a length."""

    description: str
    least: int = 0
    most: int | None = None


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: type
    choices: tuple[str, ...]
    about: About
    default: Any

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def most(self) -> int:
        return self.about.most or (LARGEST_NUMBER if self.kind is int else _USUAL_MOST_CHARACTERS)

    @property
    def schema(self) -> dict[str, Any]:
        schema = {"type": _JSON_TYPES[self.kind], "description": self.about.description}
        facts: dict[str, Any] = {
            "enum": list(self.choices) or None,
            "items": {"type": "string"} if self.kind is list else None,
            "minimum": self.about.least if self.kind is int else None,
            "maximum": self.about.most if self.kind is int else None,
            "default": None if self.required else self.default,
        }
        return schema | {key: value for key, value in facts.items() if value is not None}

    def accept(self, value: object) -> object:
        """Check a value from JSON, or from a URL, where everything is a string."""
        if not self.required and value in (None, ""):
            return self.default
        if isinstance(value, str):
            value = self._from_text(value)
        elif self.kind is str and type(value) is int:
            value = str(value)  # models send a chapter or an ISBN as a number
        if type(value) is not self.kind:
            raise self._bad(f"must be of type {_JSON_TYPES[self.kind]}")
        if self.choices and value not in self.choices:
            raise self._bad(f"must be one of {', '.join(self.choices)}")
        if type(value) is int and not self.about.least <= value <= self.most:
            raise self._bad(f"must be from {self.about.least:,} to {self.most:,}")
        if isinstance(value, str | list) and len(value) > self.most:
            unit = "characters" if self.kind is str else "items"
            raise self._bad(f"is past the limit of {self.most:,} {unit}")
        if isinstance(value, list):
            if not all(isinstance(item, str) for item in value):
                raise self._bad("must be an array of strings")
            return list(map(clean_text, value))
        return value

    def _from_text(self, text: str) -> object:
        if self.kind is int and re.fullmatch(r"-?[0-9]{1,18}", text.strip()):
            return int(text)
        if self.kind is bool:
            return _BOOLEANS.get(text.lower())
        return [text] if self.kind is list else clean_text(text)

    def _bad(self, problem: str) -> BadArgument:
        return BadArgument(f"{self.name} {problem}.")


def clean_text(text: str) -> str:
    return unicodedata.normalize("NFC", _NOT_TEXT.sub(" ", text))


class Operation(Generic[Arguments, Result]):
    """Call it like its function, or `run` it with arguments from outside. Both are checked."""

    def __init__(self, function: Callable[Concatenate[Shelf, Arguments], Result]) -> None:
        self.function: Callable[..., Result] = function
        self.name = function.__name__
        self.description = inspect.getdoc(function) or ""

    def __call__(self, shelf: Shelf, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self.run(shelf, dict(zip(self.parameters, args, strict=False)) | kwargs)

    def run(self, shelf: Shelf, arguments: Mapping[str, object]) -> Result:
        return self.function(shelf, **self.check(arguments))

    def check(self, arguments: Mapping[str, object]) -> dict[str, Any]:
        """Every argument's value, with the defaults filled in."""
        for name in arguments:
            if name not in self.parameters:
                takes = ", ".join(self.parameters)
                raise BadArgument(f"{self.name} has no argument {name[:80]!r}. It takes {takes}.")
        for name, parameter in self.parameters.items():
            if parameter.required and arguments.get(name) is None:
                raise BadArgument(f"{self.name} needs {name}. {parameter.about.description}")
        return {name: each.accept(arguments.get(name)) for name, each in self.parameters.items()}

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        _, *declared = inspect.signature(self.function).parameters.values()
        return {each.name: _parameter(each) for each in declared}

    @property
    def input_schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {name: each.schema for name, each in self.parameters.items()},
            "required": [name for name, each in self.parameters.items() if each.required],
            "additionalProperties": False,
        }

    @property
    def result_fields(self) -> list[str]:
        return list(get_type_hints(get_type_hints(self.function)["return"]))


AnyOperation = Operation[..., Any]
# How a face runs an operation: on its own connection, or on one of Datasette's.
Run = Callable[[AnyOperation, Mapping[str, object]], Awaitable[Any]]


def operation(
    function: Callable[Concatenate[Shelf, Arguments], Result],
) -> Operation[Arguments, Result]:
    return Operation(function)


def _parameter(declared: inspect.Parameter) -> Parameter:
    """Read `Annotated[type, About(…)]`, where the type may be optional or a Literal."""
    hint, about = get_args(declared.annotation)
    if get_origin(hint) in (Union, types.UnionType):
        hint = get_args(hint)[0]
    choices = get_args(hint) if get_origin(hint) is Literal else ()
    kind = str if choices else get_origin(hint) or hint
    return Parameter(declared.name, kind, choices, about, declared.default)
