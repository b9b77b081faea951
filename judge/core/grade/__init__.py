"""Ruling on what programs did.

From the top down: `judging.py` builds submissions and shares out their cases, `contestant.py`
judges one case, and a module of `protocols/` runs it. `faults.py` then looks for a crash or an
exceeded limit, and if there is none, `checkers/` rules on the output.
"""
