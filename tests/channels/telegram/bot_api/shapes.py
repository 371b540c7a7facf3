"""Checks all that crossed the server against aiogram's models, which share no code with ours."""

from functools import cache

import aiogram.methods
from aiogram.types import Update
from pydantic import BaseModel, TypeAdapter

from .markup import RefusedError
from .server import HANG_UP

_adapter = cache(TypeAdapter)


def check(server):
    for update in server.telegram.history:
        _no_unknown_field(Update.model_validate(update))
    for name, parameters, outcome in list(server.calls):
        method = getattr(aiogram.methods, name[0].upper() + name[1:])
        sent = {key: "upload" if isinstance(v, tuple) else v for key, v in parameters.items()}
        _no_unknown_field(method.model_validate(sent))
        refused = isinstance(outcome, RefusedError) or outcome == HANG_UP
        if name != "getUpdates" and not refused:
            _no_unknown_field(_adapter(method.__returning__).validate_python(outcome))


def _no_unknown_field(value):
    if isinstance(value, BaseModel):
        assert not value.model_extra, f"{type(value).__name__} has no {set(value.model_extra)}"
        for _, field in value:
            _no_unknown_field(field)
    elif isinstance(value, list):
        for item in value:
            _no_unknown_field(item)
