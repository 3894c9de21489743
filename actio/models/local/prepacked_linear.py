"""Linear layers whose weights are laid out once for the processor, not on every call."""

import torch
from torch import nn


class PrepackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), None)
        self.bias = linear.bias

    @property
    def weight(self) -> torch.Tensor:
        """A plain copy, for the few architectures that reach into a layer."""
        return self._weight.to_dense()  # type: ignore[no-any-return]

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
            inputs, self._weight, self.bias, "none", [], ""
        )
        return outputs


def prepack(network: nn.Module) -> None:
    """Replace the network's linear layers. Ask `can_prepack` first.

    The network can then only generate: it cannot be trained, saved or moved.
    """
    for parent in [module for module in network.modules() if not isinstance(module, nn.Linear)]:
        for name in [name for name, child in parent.named_children() if type(child) is nn.Linear]:
            setattr(parent, name, PrepackedLinear(getattr(parent, name)))


def can_prepack(device: torch.device, dtype: torch.dtype) -> bool:
    if device.type != "cpu" or not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return False
    try:  # The operators are torch's private ones, so they are tried before they are trusted.
        linear = nn.Linear(32, 32, dtype=dtype).requires_grad_(False)
        inputs = torch.ones(1, 2, 32, dtype=dtype)
        return torch.allclose(PrepackedLinear(linear)(inputs), linear(inputs), atol=0.05)
    except (AttributeError, RuntimeError, TypeError):
        return False
