"""Finding a problem's helpers."""


def test_helper_may_be_a_folder_unless_that_holds_cases(space):
    space.problem()
    space.write("testdata/sum/checker/verdict.h", "int verdict();")
    space.write("testdata/sum/checker/verdict.cpp", "int verdict() { return 1; }")
    space.write(
        "testdata/sum/checker/check.cpp", '#include "verdict.h"\nint main() { return verdict(); }'
    )
    space.write("testdata/sum/checker/words.txt", "")
    assert "passed over" not in space.judge().expect(1, "WA").out
    space.write("testdata/sum/checker/verdict.cpp", "int verdict() { return 2 - 2; }")
    space.judge().expect(0)
    space.write("testdata/sum/checker/verdict.cpp", "broken")
    assert space.case("checker/1", "2 2", "4").report().verdicts == {
        "sample/1": "AC",
        "checker/1": "AC",
    }
