"""The whole config: its layers, its variants and its checks."""
