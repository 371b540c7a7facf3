"""Checking a document against the types of `rules.definition`.

msgspec would refuse the same documents, but in English, and without the key or a suggestion.
"""

from typing import Any

from msgspec import inspect

from assistant import limits
from assistant.game_files.errors import KeyPath, MistakeError, unknown

_PLAIN: dict[type[inspect.Type], tuple[type, str]] = {
    inspect.IntType: (int, "number"),
    inspect.BoolType: (bool, "true_or_false"),
    inspect.StrType: (str, "text"),
    inspect.LiteralType: (str, "text"),
    inspect.VarTupleType: (list, "list"),
    inspect.DictType: (dict, "table"),
    inspect.StructType: (dict, "table"),
}


def check_shape(value: Any, shape: inspect.Type, path: KeyPath = ()) -> None:
    if isinstance(shape, inspect.UnionType):  # TOML has no null, so only one member can fit.
        shape = next(each for each in shape.types if not isinstance(each, inspect.NoneType))
    _check_type(value, shape, path)
    match shape:
        case inspect.IntType():
            low = -limits.LARGEST_NUMBER if shape.ge is None else shape.ge
            high = limits.LARGEST_NUMBER if shape.le is None else shape.le
            if not low <= value <= high:
                raise MistakeError("out_of_range", path, low=low, high=high)
        case inspect.LiteralType(values=values) if value not in values:
            raise unknown("value", path, value, map(str, values))
        case inspect.VarTupleType():
            for item in value:
                check_shape(item, shape.item_type, path)
        case inspect.DictType():
            for key, item in value.items():
                check_shape(item, shape.value_type, (*path, key))
        case inspect.StructType():
            _check_fields(value, shape, path)


def _check_type(value: object, shape: inspect.Type, path: KeyPath) -> None:
    expected, name = _PLAIN.get(type(shape), (type(value), ""))
    if type(value) is not expected:
        raise MistakeError(f"expected.{name}", path)


def _check_fields(table: dict[str, Any], shape: inspect.StructType, path: KeyPath) -> None:
    fields = {field.encode_name: field for field in shape.fields}
    for key, value in table.items():
        if key not in fields:
            raise unknown("key", (*path, key), key, fields)
        check_shape(value, fields[key].type, (*path, key))
    for key, field in fields.items():
        if field.required and key not in table:
            raise MistakeError("lacks", path, lacking=key)
