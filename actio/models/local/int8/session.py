"""Runs a graph on ONNX Runtime, in turn with torch."""

from pathlib import Path
from typing import Any

import onnxruntime
import torch
from onnx import helper

FUSED = "com.microsoft"
_ERRORS_ONLY = 3


def serialised(graph: Any) -> bytes:
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())


def session_of(model: Path | bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # A spinning thread would hold a core that torch or the next session needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = _ERRORS_ONLY
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
