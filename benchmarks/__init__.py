"""The benchmarks: `workloads` is what is measured, `test_*.py` time it, and `tools` are run by hand or by CI."""
