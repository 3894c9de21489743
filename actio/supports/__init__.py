"""The supports. Each name is a folder here, whose `build(parts)` makes the support."""

from typing import Literal, get_args

SupportName = Literal["prism", "starling", "sage", "norms"]
SUPPORT_NAMES: tuple[SupportName, ...] = get_args(SupportName)
