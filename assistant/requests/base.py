"""What all requests share."""

from typing import dataclass_transform

from msgspec import Struct

Who = str | None
"""A character's name as on the sheet, or None when nobody was named."""


@dataclass_transform(frozen_default=True)
class Said(Struct, frozen=True, tag=True, omit_defaults=True):
    """It is stored under its `tag`, which must never change. The class may be renamed."""
