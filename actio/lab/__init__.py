"""Studies of interacting agents.

These names are the lab's public interface. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from actio.lab.ablation.result import Ablation
    from actio.lab.ablation.study import ablate
    from actio.lab.chasing.result import Chase
    from actio.lab.chasing.study import chase
    from actio.lab.play.agent import Agent
    from actio.lab.play.result import Episodes
    from actio.lab.play.study import episodes
    from actio.lab.society.view import read_society
    from actio.lab.subspaces.result import Subspace
    from actio.lab.subspaces.study import subspace
    from actio.lab.sync.result import Synchrony
    from actio.lab.sync.study import synchrony

__all__ = [
    "Ablation",
    "Agent",
    "Chase",
    "Episodes",
    "Subspace",
    "Synchrony",
    "ablate",
    "chase",
    "episodes",
    "read_society",
    "subspace",
    "synchrony",
]

# No submodule may share a name with one of these, or importing it would take the name's place.
_HOMES = {
    "Ablation": "ablation.result",
    "Agent": "play.agent",
    "Chase": "chasing.result",
    "Episodes": "play.result",
    "Subspace": "subspaces.result",
    "Synchrony": "sync.result",
    "ablate": "ablation.study",
    "chase": "chasing.study",
    "episodes": "play.study",
    "read_society": "society.view",
    "subspace": "subspaces.study",
    "synchrony": "sync.study",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that one study does not wait for another's libraries.
    if name not in _HOMES:
        raise AttributeError(f"module 'actio.lab' has no attribute {name!r}")
    return getattr(import_module(f"actio.lab.{_HOMES[name]}"), name)
