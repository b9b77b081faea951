"""Which outputs are kept after a run."""

from judge.tests.workspace import WRONG


def test_only_failures_shown_in_full_keep_their_output(space):
    space.problem(WRONG, "kept", {str(n): (f"{n} 1", "x") for n in range(9)}).judge().expect(1)
    kept = space.root / ".build/outputs/kept"
    assert {path.name: path.read_text() for path in kept.iterdir()} == {
        f"{n}.txt": f"{n - 1}\n" for n in range(3)
    }
    space.judge("--blind", "--case", "5").expect(1)
    assert not (kept / "5.txt").exists()
