"""Makes everything that is derived from `samedeal.protocol`: `python -m scripts.protocol`."""
