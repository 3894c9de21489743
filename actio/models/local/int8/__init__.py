"""8-bit linear layers for the CPU, on ONNX Runtime's kernels."""
