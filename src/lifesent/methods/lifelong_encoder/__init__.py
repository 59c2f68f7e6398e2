"""`lifelong-encoder`: ridge heads on frozen encoders, stacked with `lifelong-linear`."""
