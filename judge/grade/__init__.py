"""Ruling on what programs did.

From the top down: `judging.py` builds submissions, `contestant.py` judges one on its cases, and a
module of `protocols/` runs one case. `faults.py` then looks for a crash or an exceeded limit, and
if there is none, `checkers/` rules on the output.
"""
