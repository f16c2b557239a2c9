"""Reranking with a cross-encoder (the `neural` extra). It runs on ONNX Runtime, so PyTorch is not needed."""
