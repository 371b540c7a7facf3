"""The base of every event that the journal keeps."""

from typing import dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Stored(Struct, frozen=True, tag=True, omit_defaults=True):
    """It is stored under its `tag`, which must never change. The class may be renamed."""
