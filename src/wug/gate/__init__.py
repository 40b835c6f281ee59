"""From outcomes to verdicts: statistics, the results file, comparison with a baseline."""
