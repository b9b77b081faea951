"""The arguments of `judge bundle`."""


def test_python_is_refused(space):
    space.problem().write("mine.py", "print(3)")
    space.judge("bundle", "sum", "--solution", "mine.py").expect(2, "mine.py is Python")
