"""Exit 0 if a results file is from a whole run in which no test errored. `make demo` ends with this."""

import sys
from pathlib import Path

from wug.gate.results import read_results

results = read_results(Path(sys.argv[1]))
if errors := [record.id for record in results.tests if record.outcome == "error"]:
    sys.exit(f"These tests errored: {', '.join(errors)}")
if not (results.complete and any(record.ran for record in results.tests)):
    sys.exit("The run did not finish, or tested nothing.")
print("The failures above are the model's own.")
