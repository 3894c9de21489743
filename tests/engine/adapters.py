"""Adapters that PEFT itself has made, for tiny models."""

import json
import warnings

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM


def save_adapter(folder, base, *, size=0.1, network=None, **options):
    """Gives PEFT's own model, unmerged and in float32."""
    network = network or AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32)
    options = {"r": 4, "lora_alpha": 12, "target_modules": "all-linear"} | options
    torch.manual_seed(1)
    with warnings.catch_warnings(action="ignore"):
        adapted = get_peft_model(network, LoraConfig(task_type="CAUSAL_LM", **options))
        for name, parameter in adapted.named_parameters():
            if "lora_B" in name:
                torch.nn.init.normal_(parameter, std=size)
        adapted.save_pretrained(folder)
    return adapted.eval().requires_grad_(False)


def edit_config(folder, **fields):
    path = folder / "adapter_config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))
