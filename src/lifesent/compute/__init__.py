"""Cores, GPUs and Dask clusters."""
