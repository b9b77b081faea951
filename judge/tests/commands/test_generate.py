"""The example in the guide to adding cases, done as a reader would do it."""

import re
import shlex

from judge.tests.workspace import CHECKOUT, patch

SHORTER_WAIT = patch("judge.languages.profile", "HELPER_LIMITS", "old._replace(cpu_s=2)")


def type_command(space, command, shown):
    feeder, _, arguments = command.partition("python3 -m judge ")
    stdin = space.execute("sh", "-c", feeder.rstrip("| ")).out
    said = space.judge(*shlex.split(arguments), stdin=stdin, prelude=SHORTER_WAIT)
    pattern = ".*".join(map(re.escape, shown.split("...")))
    assert said.status < 2 and re.fullmatch(pattern, said.out, re.DOTALL), said


def test_guide_leads_from_a_brute_force_to_a_recipe_with_subtasks(space):
    guide = (CHECKOUT / "judge/docs/cases.md").read_text("utf-8")
    blocks = re.findall(r"(?s)(.*?)\n\n```(\w+)\n(.*?)```", guide)
    for before, kind, body in blocks:
        if kind == "console":
            command, _, shown = body.removeprefix("$ ").partition("\n")
            type_command(space, command, shown)
            continue
        how, name = re.search(r"(as|to)\s`([^`]+)`:$", before).groups()
        space.write(name, (space.read(name) if how == "to" else b"") + body.encode())
    assert len(blocks) == guide.count("```") // 2
    assert b"generated/large/path" in space.read("testdata/tree/recipe.lock")
