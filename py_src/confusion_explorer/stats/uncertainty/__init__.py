"""Intervals, and the distributions and resampling behind them."""
