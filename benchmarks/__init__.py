"""Speed, as ratios measured in one run. Run each as `python -m benchmarks.NAME`."""
