"""Pretrained encoders: where their files come from, and how a frozen one runs without PyTorch."""
