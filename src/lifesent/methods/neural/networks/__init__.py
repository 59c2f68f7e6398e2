"""The PyTorch code. Methods import it only when they build a network."""
