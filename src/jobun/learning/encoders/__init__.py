"""The sentence encoder and the cross-encoder, quantised for the CPU. Running them needs no PyTorch."""
