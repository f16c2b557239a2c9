"""Fine-tunes the two neural models on the bank. It needs PyTorch; what it writes are small adapters that do not."""
