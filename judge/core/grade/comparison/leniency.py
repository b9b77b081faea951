"""Finding the settings under which a rejected output would have passed."""

from judge.core.grade.comparison.compare import Rule, Text, first_difference
from judge.core.grade.comparison.numbers import Tolerance

BY_WORDS = 'compare = "tokens"'

_TOLERANCES = ("1e-6", "1e-4", "1e-2")  # the tightest first


def settings_that_accept(output: Text, answer: Text, rule: Rule) -> list[str]:
    """List the fewest lines for problem.toml that would do; none if the output is just wrong."""

    def accepts(looser: Rule) -> bool:
        return looser != rule and first_difference(output, answer, looser) is None

    found = Rule("tokens", rule.tolerance or _within(_TOLERANCES[-1]), ignore_case=True)
    if not accepts(found):
        return []
    settings = []
    for field, line in ("ignore_case", "ignore_case = true"), ("mode", BY_WORDS):
        as_set = found._replace(**{field: getattr(rule, field)})
        if as_set == found or accepts(as_set):
            found = as_set
        else:
            settings.append(line)
    if found.tolerance != rule.tolerance and not accepts(found._replace(tolerance=None)):
        tightest = next(
            each for each in _TOLERANCES if accepts(found._replace(tolerance=_within(each)))
        )
        settings.append(f"tolerance = {tightest}")
    return settings


def _within(bound: str) -> Tolerance:
    return Tolerance(float(bound), float(bound))
