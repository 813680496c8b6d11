"""Speed, as ratios to baselines that are measured in the same run: python -m benchmarks LOGS [ROW...]"""
