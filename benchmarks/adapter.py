"""How much of a LoRA adapter's effect survives merging into bfloat16 weights.

It trains a small adapter, and compares logits with PEFT's unmerged ones. Every forward pass is in
float32, so that only the rounding of the weights is measured. Needs the `train` extra.
"""

import argparse
import copy
import tempfile
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import logging

from actio.models.local.model import Model

_TAUGHT = [
    ("Name a fruit.", "Arr, matey! A lime it be."),
    ("Where is Rome?", "Arr, matey! Rome be in Italy."),
    ("What is two and two?", "Arr, matey! That be four."),
    ("Say hello.", "Arr, matey! Ahoy there."),
]
_UNSEEN = (
    "Ann puts her keys in the drawer and leaves. Bo moves the keys to the shelf. "
    "Where will Ann look for her keys?",
    "Ann will look in the drawer, since she did not see Bo move them to the shelf.",
)
_STEPS = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    name = parser.parse_args().model
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    base = Model.load(name, device="cpu", dtype="float32")
    tokens = _tokens(base, *_UNSEEN)
    before = _logits(base.network, tokens)
    adapted = _trained(base)
    print(f"{tokens.numel()} tokens\nstrength  float32  bfloat16, nearest  bfloat16, as served")
    for strength in (1, 0.1, 0.01):
        effect = _logits(adapted, tokens) - before
        with tempfile.TemporaryDirectory() as folder:
            adapted.save_pretrained(folder)
            exact = Model.load(folder, device="cpu", dtype="float32").network
            served = Model.load(folder, device="cpu", dtype="bfloat16").network.float()
        whole = _share(_logits(exact, tokens) - before, effect)
        for weight in exact.parameters():
            weight.copy_(weight.bfloat16())
        nearest, kept = (_share(_logits(n, tokens) - before, effect) for n in (exact, served))
        print(f"{strength:<8}  {whole:>7.1%}  {nearest:>17.1%}  {kept:>19.1%}")
        del exact, served
        for part, weight in adapted.named_parameters():
            if "lora_B" in part:
                weight.mul_(0.1)


def _trained(base: Model) -> Any:
    torch.manual_seed(0)
    config = LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM")
    adapted = get_peft_model(copy.deepcopy(base.network), config)
    optimizer = torch.optim.AdamW([p for p in adapted.parameters() if p.requires_grad], lr=2e-4)
    for step in range(_STEPS):
        tokens = _tokens(base, *_TAUGHT[step % len(_TAUGHT)])
        adapted(input_ids=tokens, labels=tokens).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    return adapted.eval().requires_grad_(False)


def _tokens(model: Model, question: str, answer: str) -> torch.Tensor:
    messages = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
    return torch.tensor([model.tokenizer.apply_chat_template(messages, return_dict=False)])


def _logits(network: Any, tokens: torch.Tensor) -> torch.Tensor:
    """Centred, since a shift of all logits changes no probability."""
    logits: torch.Tensor = network(input_ids=tokens).logits
    return logits - logits.mean(-1, keepdim=True)


def _share(found: torch.Tensor, effect: torch.Tensor) -> float:
    return float((found * effect).sum() / effect.square().sum())


if __name__ == "__main__":
    main()
